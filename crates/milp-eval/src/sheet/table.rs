//! The header and the rows of a CSV file, and the model file that each row names.

use std::collections::hash_map::{Entry, HashMap};
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use encoding_rs_io::DecodeReaderBytesBuilder;
use unicode_normalization::UnicodeNormalization;

use super::error::{SheetError, SheetProblem};

pub const FILE: &str = "file";
/// How R, spreadsheets and MIPLIB's tables say that a cell is empty.
pub const MISSING: [&str; 7] = ["", "NA", "N/A", "n/a", "#N/A", "-", "–"];
const SEPARATORS: [u8; 3] = *b",;\t";
/// How many rows of titles and notes may stand above the header.
const PREAMBLE: usize = 100;

/// The header row, which is the first that names a `file` column, and the rows below it.
pub struct Sheet<'a> {
    path: &'a Path,
    pub header: Row,
    pub rows: Vec<Row>,
}

/// A row that is not blank, without the padding of its cells or the empty cells at its end.
pub struct Row {
    pub line: usize,
    pub cells: csv::StringRecord,
}

impl Row {
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).unwrap_or_default()
    }

    /// The columns that this row, as a header, calls `name`.
    pub fn named(&self, name: &str) -> impl Iterator<Item = usize> {
        let name = keyword(name);
        (0..self.cells.len()).filter(move |&column| keyword(self.cell(column)) == name)
    }
}

impl<'a> Sheet<'a> {
    pub fn read(path: &'a Path) -> Result<Self, SheetError> {
        let text = text(path)?;
        // Under the wrong separator the header is one long cell, which is not `file`.
        let header = |separator| {
            let mut rows = rows(&text, separator);
            let header = rows
                .by_ref()
                .take(PREAMBLE)
                .find(|row| row.named(FILE).next().is_some())?;
            Some((header, rows))
        };
        let widest = SEPARATORS
            .into_iter()
            .filter_map(header)
            .max_by_key(|(row, _)| row.cells.len());
        let (header, rows) = widest.ok_or_else(|| error(path, None, SheetProblem::NoHeader))?;

        let mut sheet = Self {
            path,
            header,
            rows: rows.collect(),
        };
        if sheet.rows.is_empty() {
            return Err(sheet.error(&sheet.header, SheetProblem::NoRows));
        }
        // R's `write.table` numbers the rows, and gives those numbers no cell in the header.
        let widest = sheet.rows.iter().map(|row| row.cells.len()).max();
        if widest == Some(sheet.header.cells.len() + 1)
            && sheet
                .rows
                .iter()
                .all(|row| row.cell(0).parse::<u64>().is_ok())
            && sheet
                .header
                .named(FILE)
                .all(|file| sheet.rows[0].cell(file + 1).contains(char::is_alphabetic))
        {
            sheet.header.cells = [""].into_iter().chain(&sheet.header.cells).collect();
        }
        if let Some(row) = sheet
            .rows
            .iter()
            .find(|row| row.cells.len() > sheet.header.cells.len())
        {
            let extra = row.cell(row.cells.len() - 1).to_owned();
            return Err(sheet.error(row, SheetProblem::ExtraCell(extra)));
        }
        Ok(sheet)
    }

    pub fn error(&self, row: &Row, problem: SheetProblem) -> SheetError {
        error(self.path, Some(row.line), problem)
    }

    pub fn optional_column(&self, name: &str) -> Result<Option<usize>, SheetError> {
        let mut columns = self.header.named(name);
        match (columns.next(), columns.next()) {
            (column, None) => Ok(column),
            _ => Err(self.error(&self.header, SheetProblem::RepeatedColumn(name.to_owned()))),
        }
    }

    pub fn column(&self, name: &str) -> Result<usize, SheetError> {
        self.optional_column(name)?.ok_or_else(|| {
            let columns = self.header.cells.iter().map(str::to_owned).collect();
            self.error(
                &self.header,
                SheetProblem::NoColumn(name.to_owned(), columns),
            )
        })
    }

    /// A cell that holds a name. A line break in it is an error, since it most likely means an
    /// unclosed quote.
    pub fn name<'r>(&self, row: &'r Row, column: usize) -> Result<&'r str, SheetError> {
        let name = row.cell(column);
        if name.contains('\n') {
            Err(self.error(row, SheetProblem::LineBreak))
        } else {
            Ok(name)
        }
    }

    /// Each file with the `value` of its row. A row that repeats another is dropped.
    pub fn by_file<T: PartialEq>(
        &self,
        folder: &Path,
        mut value: impl FnMut(&Row) -> Result<T, SheetError>,
    ) -> Result<Vec<(PathBuf, T)>, SheetError> {
        let column = self.column(FILE)?;
        let mut files: Vec<(PathBuf, T)> = Vec::new();
        let mut seen = HashMap::new();
        for row in &self.rows {
            let name = self.name(row, column)?;
            if name.is_empty() {
                return Err(self.error(row, SheetProblem::NoFile));
            }
            let (file, value) = (locate(folder, name), value(row)?);
            match seen.entry(identity(&file)) {
                Entry::Vacant(entry) => {
                    entry.insert((files.len(), row.line));
                    files.push((file, value));
                }
                Entry::Occupied(entry) if files[entry.get().0].1 == value => {}
                Entry::Occupied(entry) => {
                    let problem = SheetProblem::RepeatedFile(name.to_owned(), entry.get().1);
                    return Err(self.error(row, problem));
                }
            }
        }
        Ok(files)
    }
}

pub fn error(path: &Path, line: Option<usize>, problem: SheetProblem) -> SheetError {
    SheetError {
        path: path.to_owned(),
        line,
        problem,
    }
}

/// The file's text, with `\n` for every line end.
fn text(path: &Path) -> Result<String, SheetError> {
    let mut bytes = Vec::new();
    let mut decoder = DecodeReaderBytesBuilder::new();
    decoder.utf8_passthru(true).strip_bom(true);
    File::open(path)
        .and_then(|file| decoder.build(file).read_to_end(&mut bytes))
        .map_err(|cause| error(path, None, cause.into()))?;
    let text = String::from_utf8(bytes).map_err(|bad| {
        let line = 1 + line_ends(&bad.as_bytes()[..bad.utf8_error().valid_up_to()]);
        error(path, Some(line), SheetProblem::Encoding)
    })?;
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
}

fn line_ends(text: &[u8]) -> usize {
    text.iter().filter(|&&byte| byte == b'\n').count()
}

fn rows(text: &str, separator: u8) -> impl Iterator<Item = Row> {
    let mut reader = csv::ReaderBuilder::new();
    reader
        .delimiter(separator)
        .has_headers(false)
        .flexible(true);
    // A flexible reader of valid text in memory has no way to fail.
    reader
        .from_reader(text.as_bytes())
        .into_records()
        .flatten()
        .filter_map(move |record| {
            let start = record.position()?;
            // The position is that of any empty lines before the record.
            let blank = text.as_bytes()[start.byte() as usize..]
                .iter()
                .take_while(|&&b| b == b'\n');
            let mut cells: csv::StringRecord = record.iter().map(unpadded).collect();
            cells.truncate(1 + (0..cells.len()).rfind(|&column| !cells[column].is_empty())?);
            Some(Row {
                line: start.line() as usize + blank.count(),
                cells,
            })
        })
}

/// A cell without its padding, and without the quotes that the padding hid from the parser.
fn unpadded(cell: &str) -> &str {
    let cell = cell.trim();
    cell.strip_prefix('"')
        .and_then(|rest| rest.strip_suffix('"'))
        .map_or(cell, str::trim)
}

/// A column's name or a fixed word, however it was typed.
pub fn keyword(text: &str) -> String {
    text.trim().nfkc().flat_map(char::to_lowercase).collect()
}

/// The file that a cell names: within `folder`, or else as a path of its own. Windows separates
/// folders by backslashes, and macOS stores accents apart from their letters.
fn locate(folder: &Path, name: &str) -> PathBuf {
    let slashed = name.replace('\\', "/");
    let spellings = [
        name.to_owned(),
        slashed.nfc().collect(),
        slashed.nfd().collect(),
    ];
    let within = |base: &Path| {
        spellings
            .iter()
            .map(|name| base.join(name))
            .find(|path| path.exists())
    };
    within(folder)
        .or_else(|| within(Path::new("")))
        .unwrap_or_else(|| folder.join(&spellings[1]))
}

/// A path that is equal for all spellings of one file. Only the folder is resolved, so a link to a
/// file stays distinct from its target.
pub fn identity(file: &Path) -> PathBuf {
    // Where the file system ignores letter case or accents' forms, this gives the file's own name.
    if !file.is_symlink()
        && let Ok(real) = file.canonicalize()
    {
        return real;
    }
    let folder = file
        .parent()
        .and_then(|folder| Path::new(".").join(folder).canonicalize().ok());
    folder
        .zip(file.file_name())
        .map_or_else(|| file.to_owned(), |(folder, name)| folder.join(name))
}
