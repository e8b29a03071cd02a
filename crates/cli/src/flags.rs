//! Options as names and words, whether they come from a command line or from a file. Both are
//! parsed by the same code, so a plan has a key for every flag.

use std::ffi::OsString;

use clap::{
    Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches,
    error::{ContextKind, ErrorKind},
    parser::ValueSource,
};

#[derive(Clone, Debug, Default)]
pub(crate) struct Flags(pub(crate) Vec<Flag>);

#[derive(Clone, Debug)]
pub(crate) struct Flag {
    /// Without its dashes.
    pub(crate) name: String,
    /// A switch has `true` or `false`.
    pub(crate) values: Vec<String>,
    pub(crate) form: Form,
    pub(crate) origin: Origin,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Form {
    Switch,
    Single,
    List,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Origin {
    Default,
    CommandLine,
    Line(usize),
}

/// What is wrong, and on which line of a file if that is known.
pub(crate) struct Complaint(pub(crate) Option<usize>, pub(crate) String);

/// Arguments with the flags that they came from, defaults included.
pub(crate) struct Parsed<T> {
    pub(crate) value: T,
    pub(crate) flags: Flags,
}

fn command<T: Args>() -> Command {
    T::augment_args(Command::new("plan").no_binary_name(true).disable_help_flag(true))
}

fn form(argument: &Arg) -> Form {
    match argument.get_action() {
        ArgAction::SetTrue => Form::Switch,
        ArgAction::Append => Form::List,
        _ => Form::Single,
    }
}

impl Flag {
    pub(crate) fn single(name: &str, value: impl ToString) -> Self {
        let (name, values) = (name.into(), vec![value.to_string()]);
        Self { name, values, form: Form::Single, origin: Origin::CommandLine }
    }

    pub(crate) fn complaint(&self, cause: impl AsRef<str>) -> Complaint {
        let line = if let Origin::Line(line) = self.origin { Some(line) } else { None };
        Complaint(line, format!("{}: {}", self.name, cause.as_ref()))
    }

    fn words(&self, argument: &Arg) -> Result<Vec<OsString>, Complaint> {
        let name = &self.name;
        match (form(argument), &self.values[..]) {
            (Form::Switch, [value]) if value == "true" => Ok(vec![format!("--{name}").into()]),
            (Form::Switch, [value]) if value == "false" => Ok(Vec::new()),
            (Form::Switch, _) => Err(self.complaint("expected true or false")),
            (Form::Single, [] | [_, _, ..]) => Err(self.complaint("expected one value")),
            (_, []) if !argument.get_default_values().is_empty() => {
                Err(self.complaint("the list is empty"))
            }
            (_, values) => Ok(values.iter().map(|it| format!("--{name}={it}").into()).collect()),
        }
    }
}

impl Flags {
    pub(crate) fn get(&self, name: &str) -> Option<&Flag> {
        self.0.iter().find(|flag| flag.name == name)
    }

    /// Those that are flags of `T`, and were given.
    pub(crate) fn given_for<T: Args>(&self) -> Self {
        let command = command::<T>();
        let is_known =
            |flag: &&Flag| command.get_arguments().any(|it| it.get_long() == Some(&flag.name));
        let given = self.0.iter().filter(|flag| flag.origin != Origin::Default);
        Self(given.filter(is_known).cloned().collect())
    }

    /// With those of `others` that have other names.
    pub(crate) fn or(mut self, others: &Self) -> Self {
        let lacking =
            Vec::from_iter(others.0.iter().filter(|it| self.get(&it.name).is_none()).cloned());
        self.0.extend(lacking);
        self
    }

    /// `others` are further keys that a complaint names.
    pub(crate) fn parse<T: Args>(&self, others: &[&str]) -> Result<Parsed<T>, Complaint> {
        let (command, mut words) = (command::<T>(), Vec::new());
        for flag in &self.0 {
            let argument = command.get_arguments().find(|it| it.get_long() == Some(&flag.name));
            words.extend(flag.words(argument.ok_or_else(|| {
                let known = command.get_arguments().filter_map(Arg::get_long);
                let known = Vec::from_iter(known.chain(others.iter().copied())).join(", ");
                flag.complaint(format!("there is no such key here; the keys are {known}"))
            })?)?);
        }
        let parsed =
            command.try_get_matches_from(words).and_then(|it| Parsed::from_arg_matches(&it));
        parsed.map_err(|error| self.blame(&error))
    }

    fn blame(&self, error: &clap::Error) -> Complaint {
        let context = |kind| error.get(kind).map(ToString::to_string).unwrap_or_default();
        let argument = context(ContextKind::InvalidArg);
        let name = argument.trim_start_matches('-').split(' ').next().unwrap_or_default();
        let cause = match (std::error::Error::source(error), error.kind()) {
            (Some(cause), _) => cause.to_string(),
            (None, ErrorKind::InvalidValue) => {
                format!("expected one of {}", context(ContextKind::ValidValue))
            }
            (None, kind) => kind.to_string(),
        };
        let cause = format!("cannot use {:?}: {cause}", context(ContextKind::InvalidValue));
        self.get(name).map_or(Complaint(None, cause.clone()), |flag| flag.complaint(cause))
    }
}

impl<T: Args> FromArgMatches for Parsed<T> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let flag = |argument: &Arg| {
            let id = argument.get_id().as_str();
            let is_default = matches.value_source(id) == Some(ValueSource::DefaultValue);
            Some(Flag {
                name: argument.get_long()?.into(),
                values: matches.get_raw(id)?.map(|word| word.to_string_lossy().into()).collect(),
                form: form(argument),
                origin: if is_default { Origin::Default } else { Origin::CommandLine },
            })
        };
        let flags = Flags(command::<T>().get_arguments().filter_map(flag).collect());
        Ok(Self { value: T::from_arg_matches(matches)?, flags })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|parsed| *self = parsed)
    }
}

impl<T: Args> Args for Parsed<T> {
    fn augment_args(command: Command) -> Command {
        T::augment_args(command)
    }

    fn augment_args_for_update(command: Command) -> Command {
        T::augment_args_for_update(command)
    }
}
