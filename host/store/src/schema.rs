//! Opening an SQLite file of ours, whose header holds its kind and its version.

use std::error::Error;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use rusqlite::{Connection, OpenFlags, TransactionBehavior, ffi};
use sheshbesh_play::internal::rename;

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

    /// Opens a file only to read it.
    ///
    /// # Errors
    /// If the file is not there, is empty, is of another kind, or has another version.
    pub fn open_to_read(&self, path: &Path) -> Result<Connection, DatabaseError> {
        let open = || -> Result<Connection, Box<dyn Error>> {
            path.metadata()?;
            let connection = Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_ONLY)?;
            connection.busy_timeout(BUSY_TIMEOUT)?;
            match self.version_of(&connection)? {
                0 => Err(format!("it is empty, and not {}", self.name).into()),
                version if version < self.migrations.len() => {
                    Err("it is from an earlier release: open it once".into())
                }
                _ => Ok(connection),
            }
        };
        open().map_err(in_file(path))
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

    fn id(&self) -> i32 {
        i32::from_be_bytes(self.application_id)
    }

    /// It is 0 for an empty file.
    fn version_of(&self, connection: &Connection) -> Result<usize, Box<dyn Error>> {
        let number = |query| connection.query_row(query, [], |row| row.get::<_, i32>(0));
        let version = number("PRAGMA user_version")? as usize;
        let is_empty = version == 0 && number("SELECT count(*) FROM sqlite_schema")? == 0;
        if !is_empty && number("PRAGMA application_id")? != self.id() {
            return Err(format!("it is a database, but not {}", self.name).into());
        }
        if version > self.migrations.len() {
            return Err("it is from a later release: upgrade this program".into());
        }
        Ok(version)
    }

    fn migrate(&self, connection: &Connection) -> Result<(), Box<dyn Error>> {
        let version = self.version_of(connection)?;
        for (version, migration) in (version + 1..).zip(&self.migrations[version..]) {
            connection.execute_batch(migration)?;
            connection.pragma_update(None, "application_id", self.id())?;
            connection.pragma_update(None, "user_version", version)?;
        }
        Ok(())
    }
}

/// Reads every page, since damage otherwise shows only when a query comes upon it.
pub fn check_pages(connection: &Connection) -> rusqlite::Result<()> {
    let verdict: String = connection.query_row("PRAGMA quick_check(1)", [], |row| row.get(0))?;
    let damage = || {
        rusqlite::Error::SqliteFailure(
            ffi::Error::new(ffi::SQLITE_CORRUPT),
            Some("some of its pages are damaged".into()),
        )
    };
    if verdict == "ok" { Ok(()) } else { Err(damage()) }
}

/// Moves a damaged database out of the way, with its journals, and returns its new name.
pub fn set_aside(path: &Path) -> Result<PathBuf, DatabaseError> {
    let aside = sheshbesh_play::internal::set_aside(path).map_err(in_file(path))?;
    for ending in ["-wal", "-shm", "-journal"] {
        let [old, new] = [path, &aside]
            .map(|file| PathBuf::from(OsString::from_iter([file.as_os_str(), ending.as_ref()])));
        if old.exists() {
            rename(&old, &new).map_err(in_file(&old))?;
        }
    }
    Ok(aside)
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
