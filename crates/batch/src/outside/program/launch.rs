//! How a program is started, and how the puzzle reaches it.

use std::{
    env,
    ffi::OsString,
    io,
    path::{self, Path},
    time::Duration,
};

use ninefold_core::AnyGrid;

use super::host::Request;
use crate::outside::{Launch, is_python};

/// Each stands for a variable of the shell, so that no name or puzzle is read as a command.
const PLACEHOLDERS: [(&str, &str); 2] =
    [("{file}", "NINEFOLD_FILE"), ("{puzzle}", "NINEFOLD_PUZZLE")];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Delivery {
    Stdin,
    File,
    Argument,
}

impl Delivery {
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Stdin => "stdin",
            Self::File => "file",
            Self::Argument => "argument",
        }
    }
}

impl Launch {
    /// A command says where it wants the puzzle, and a file has to be tried.
    pub(super) fn deliveries(&self) -> &'static [Delivery] {
        match self {
            Self::File(_) => &[Delivery::Stdin, Delivery::File, Delivery::Argument],
            Self::Command(command) if command.contains(PLACEHOLDERS[0].0) => &[Delivery::File],
            Self::Command(command) if command.contains(PLACEHOLDERS[1].0) => &[Delivery::Argument],
            Self::Command(_) => &[Delivery::Stdin],
        }
    }

    /// `file` holds `text`, which is the puzzle in its layout.
    pub(super) fn request(
        &self,
        delivery: Delivery,
        file: &Path,
        text: String,
        puzzle: &AnyGrid,
        timeout: Duration,
    ) -> io::Result<Request> {
        let values = [OsString::from(file), text.clone().into()];
        let mut variables = Vec::new();
        let words = match self {
            Self::Command(command) => {
                variables.extend(PLACEHOLDERS.map(|(_, name)| name.into()).into_iter().zip(values));
                vec!["/bin/sh".into(), "-c".into(), script_of(command).into()]
            }
            Self::File(path) => {
                let python = is_python(path).then(|| "python3".into());
                let [file, text] = values;
                let argument = match delivery {
                    Delivery::Stdin => None,
                    Delivery::File => Some(file),
                    Delivery::Argument => Some(text),
                };
                python.into_iter().chain([path::absolute(path)?.into()]).chain(argument).collect()
            }
        };
        let input = if delivery == Delivery::Stdin { file.into() } else { "/dev/null".into() };
        Ok(Request { words, variables, input, puzzle: puzzle.to_string(), text, timeout })
    }
}

/// A single command takes the shell's place. As its child it could end before it was seen, and take the
/// count of its waits along.
fn script_of(command: &str) -> String {
    let name = command.split_whitespace().next().unwrap_or_default();
    let is_single =
        !command.contains([';', '&', '|', '(', '\n']) && !name.contains(['=', '<', '>']);
    // A word of the shell's own, such as `eval`, is no file.
    let folders = env::var_os("PATH").unwrap_or_default();
    let is_file =
        name.contains('/') || env::split_paths(&folders).any(|it| it.join(name).is_file());
    format!("{}{}", if is_single && is_file { "exec " } else { "" }, with_variables(command))
}

/// Each placeholder becomes one word, whichever quotes it stands in.
fn with_variables(mut command: &str) -> String {
    let (mut script, mut quote, mut is_escaped) = (String::new(), None, false);
    while let Some(letter) = command.chars().next() {
        if let Some((placeholder, name)) = PLACEHOLDERS.iter().find(|it| command.starts_with(it.0))
        {
            let quote = quote.map(String::from).unwrap_or_default();
            script += &format!(r#"{quote}"${name}"{quote}"#);
            command = &command[placeholder.len()..];
            continue;
        }
        if !is_escaped && matches!(letter, '"' | '\'') && quote.is_none_or(|open| open == letter) {
            quote = quote.xor(Some(letter));
        }
        is_escaped = !is_escaped && letter == '\\' && quote != Some('\'');
        script.push(letter);
        command = &command[letter.len_utf8()..];
    }
    script
}

#[cfg(test)]
mod tests {
    use std::process::Command;

    use super::*;

    #[test]
    fn only_a_single_command_replaces_the_shell() {
        assert_eq!(script_of("sh solve.sh 2>log"), "exec sh solve.sh 2>log");
        for command in
            ["cp a b; ./lee", "tr . 0 | ./cy", "DEPTH=3 ./bo", "exec ./bo", ". ./bo", "a\nb"]
        {
            assert_eq!(script_of(command), command);
        }
    }

    #[test]
    fn a_placeholder_stays_one_word_of_text_in_any_quotes() {
        let name = "a 'b' \"$(c)\" *";
        let script = with_variables(r#"printf '%s|' {file} "<{file}>" '"{file}' \'{file}"#);
        let mut shell = Command::new("sh");
        let printed =
            shell.args(["-c", &script]).env("NINEFOLD_FILE", name).output().unwrap().stdout;
        assert_eq!(printed, format!("{name}|<{name}>|\"{name}|'{name}|").as_bytes());
    }
}
