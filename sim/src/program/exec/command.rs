//! Splits a command into words.

use shell_words::ParseError;

/// Stands in for a backslash that must survive the splitting. No argument can hold it.
const KEPT_BACKSLASH: &str = "\0";

/// Splits as a POSIX shell would, but keeps the backslashes of a path such as `C:\bots\mine.exe`.
pub fn split_words(command: &str) -> Result<Vec<String>, ParseError> {
    let mut guarded = String::new();
    let mut letters = command.chars().peekable();
    while let Some(letter) = letters.next() {
        if letter != '\\' {
            guarded.push(letter);
        } else if let Some(escaped) = letters.next_if(|&next| can_be_escaped(next)) {
            guarded.extend([letter, escaped]);
        } else {
            guarded.push_str(KEPT_BACKSLASH);
        }
    }
    let words = shell_words::split(&guarded)?;
    let restore = |word: &String| word.replace(KEPT_BACKSLASH, "\\");
    Ok(words.iter().map(restore).collect())
}

/// On Windows a backslash escapes nothing. Elsewhere it escapes what a shell gives a meaning to.
fn can_be_escaped(letter: char) -> bool {
    !cfg!(windows) && !letter.is_alphanumeric() && !"._-".contains(letter)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_windows_path_keeps_its_backslashes() {
        let command = r#"C:\Python311\python.exe "..\my bots\zoé.py" .\_data\"#;
        let words = [
            r"C:\Python311\python.exe",
            r"..\my bots\zoé.py",
            r".\_data\",
        ];
        assert_eq!(split_words(command).unwrap(), words);
    }

    #[cfg(unix)]
    #[test]
    fn a_backslash_still_escapes_spaces_and_quotes() {
        let words = split_words(r#"my\ bot "say \"up\"" '\n' \\n"#).unwrap();
        assert_eq!(words, ["my bot", r#"say "up""#, r"\n", r"\n"]);
    }
}
