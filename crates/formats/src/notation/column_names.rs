//! What a column's name says about its role.

const PUZZLE_NAMES: &[&str] = &[
    "puzzle", "quiz", "quizze", "question", "sudoku", "problem", "start", "board", "grid", "given",
    "clue", "input", "initial", "unsolved", "mission",
];
const SOLUTION_NAMES: &[&str] =
    &["solution", "answer", "solved", "target", "label", "output", "expected"];
const PREDICTION_NAMES: &[&str] = &["prediction", "predicted", "pred", "attempt", "response"];
const LOSS_WORDS: &[&str] = &[
    "missing",
    "unknown",
    "unavailable",
    "lost",
    "empty",
    "none",
    "no",
    "not",
    "error",
    "failed",
    "invalid",
    "tbd",
    "todo",
];
pub(crate) const ID_NAMES: &[&str] = &[
    "id",
    "puzzle id",
    "uuid",
    "name",
    "title",
    "index",
    "no",
    "nr",
    "unnamed 0",
    "index level 0",
];
/// Words in the names of columns that say something about a puzzle, and hold no answer.
const DESCRIPTIVE_WORDS: &str = "author category class clue comment created dataset date \
    description difficulty error file grade group hardest hash id index key kind level model name \
    no note nr origin prompt rating remark set solver source split status symmetry tag technique \
    tier time timestamp title type unique unnamed url uuid valid variant version";

/// The words of a name, in lower case: `puzzleId` and `Puzzle ID` have the same.
pub(crate) fn words_of(name: &str) -> Vec<String> {
    let (mut spaced, mut previous) = (String::new(), ' ');
    for c in name.chars() {
        if previous.is_lowercase() && !c.is_lowercase() {
            spaced.push(' ');
        }
        spaced.extend(c.to_lowercase());
        previous = c;
    }
    spaced.split(|c: char| !c.is_alphanumeric()).filter(|w| !w.is_empty()).map(Into::into).collect()
}

fn has_word(name: &str, words: &[&str]) -> bool {
    words_of(name).iter().any(|word| words.contains(&word.strip_suffix('s').unwrap_or(word)))
}

pub(crate) fn is_puzzle_name(name: &str) -> bool {
    has_word(name, PUZZLE_NAMES) && !is_answer_name(name)
}

/// Whether a column with this name is plainly one of grids.
pub(crate) fn is_grid_name(name: &str) -> bool {
    name.len() < 30 && (is_puzzle_name(name) || is_answer_name(name))
}

/// Whether text says that a value is not there, which no column's name does.
pub(crate) fn reports_loss(text: &str) -> bool {
    has_word(text, LOSS_WORDS)
}

pub(crate) fn is_descriptive_name(name: &str) -> bool {
    let is_listed = |word: &str| DESCRIPTIVE_WORDS.split(' ').any(|listed| listed == word);
    let is_known = |word: &String| is_listed(word) || word.strip_suffix('s').is_some_and(is_listed);

    // The last word decides: `model_name` describes, and `model_text` may answer.
    words_of(name).iter().rfind(|word| word.contains(char::is_alphabetic)).is_none_or(is_known)
}

pub(crate) fn is_prediction_name(name: &str) -> bool {
    has_word(name, PREDICTION_NAMES)
}

pub(crate) fn is_answer_name(name: &str) -> bool {
    has_word(name, SOLUTION_NAMES) || is_prediction_name(name)
}
