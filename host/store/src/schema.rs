//! Opening an SQLite file of ours, whose header holds its kind and its version.

use std::error::Error;
use std::path::Path;
use std::time::Duration;

use rusqlite::{Connection, TransactionBehavior};

use crate::error::{DatabaseError, in_file};

/// How long to wait for another program that is writing to the same file.
const BUSY_TIMEOUT: Duration = Duration::from_secs(30);

/// One kind of database.
pub struct Schema {
    /// For messages, with its article.
    pub(crate) name: &'static str,
    pub(crate) application_id: [u8; 4],
    /// Each takes a file to the next version, the first from nothing to version 1.
    pub(crate) migrations: &'static [&'static str],
}

impl Schema {
    /// Opens a file, making it or bringing it up to date if need be.
    ///
    /// # Errors
    /// If the file is of another kind or from a later release, or a migration fails. The file is
    /// then left as it was.
    pub fn open(&self, path: &Path) -> Result<Connection, DatabaseError> {
        self.connect(path).map_err(in_file(path))
    }

    fn connect(&self, path: &Path) -> Result<Connection, Box<dyn Error>> {
        if let Some(folder) = path.parent() {
            std::fs::create_dir_all(folder)?;
        }
        let mut connection = Connection::open(path)?;
        connection.busy_timeout(BUSY_TIMEOUT)?;
        let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
        self.migrate(&transaction)?;
        transaction.commit()?;
        Ok(connection)
    }

    fn migrate(&self, connection: &Connection) -> Result<(), Box<dyn Error>> {
        let number = |query| connection.query_row(query, [], |row| row.get::<_, i32>(0));
        let id = i32::from_be_bytes(self.application_id);
        let version = number("PRAGMA user_version")? as usize;
        let is_empty = version == 0 && number("SELECT count(*) FROM sqlite_schema")? == 0;
        if !is_empty && number("PRAGMA application_id")? != id {
            return Err(format!("it is a database, but not {}", self.name).into());
        }
        let missing = self.migrations.get(version..);
        let missing = missing.ok_or("it is from a later release: upgrade this program")?;
        for (version, migration) in (version + 1..).zip(missing) {
            connection.execute_batch(migration)?;
            connection.pragma_update(None, "application_id", id)?;
            connection.pragma_update(None, "user_version", version)?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const FIRST: &str = "CREATE TABLE notes (text); INSERT INTO notes VALUES ('kept')";

    fn notes(migrations: &'static [&'static str]) -> Schema {
        Schema { name: "notes", application_id: *b"SBtt", migrations }
    }

    #[test]
    fn an_older_file_is_migrated_with_its_rows_and_a_newer_one_is_refused() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("notes.db");
        notes(&[FIRST]).open(&file).unwrap();

        let newer = notes(&[FIRST, "ALTER TABLE notes ADD stars DEFAULT 3"]).open(&file).unwrap();
        let row = newer.query_row("SELECT text || stars FROM notes", [], |row| row.get(0));
        assert_eq!(row, Ok(String::from("kept3")));
        let refusal = notes(&[FIRST]).open(&file).unwrap_err().to_string();
        assert!(refusal.contains("later release"), "{refusal}");
    }

    #[test]
    fn a_failed_migration_and_another_kind_leave_the_file_as_it_was() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("notes.db");
        notes(&[FIRST]).open(&file).unwrap();
        let before = std::fs::read(&file).unwrap();

        assert!(notes(&[FIRST, "DELETE FROM notes", "not SQL"]).open(&file).is_err());
        let refusal = crate::kinds::OPENING_BOOK.open(&file).unwrap_err().to_string();
        assert!(refusal.contains("not an opening book"), "{refusal}");
        assert!(std::fs::read(&file).unwrap() == before);
    }
}
