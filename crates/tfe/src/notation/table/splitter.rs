//! One line of a table as fields.

use std::io::Cursor;

/// Cuts lines into fields. It keeps its reader, which is far slower to build than to use.
pub(super) struct Splitter {
    reader: csv::Reader<Cursor<Vec<u8>>>,
    delimiter: u8,
}

impl Splitter {
    pub fn new(delimiter: u8) -> Self {
        let mut builder = csv::ReaderBuilder::new();
        builder.has_headers(false).flexible(true).delimiter(delimiter).trim(csv::Trim::All);
        Self { reader: builder.from_reader(Cursor::default()), delimiter }
    }

    pub fn fields(&mut self, text: &str) -> Vec<String> {
        if self.delimiter == b' ' {
            return text.split_whitespace().map(String::from).collect();
        }
        *self.reader.get_mut() = Cursor::new(text.as_bytes().to_vec());
        let mut record = csv::StringRecord::new();
        let rewound = self.reader.seek_raw(std::io::SeekFrom::Start(0), csv::Position::new());
        // Reading valid text from memory, with any number of fields, cannot fail.
        rewound.and_then(|()| self.reader.read_record(&mut record)).ok();
        record.iter().map(String::from).collect()
    }
}
