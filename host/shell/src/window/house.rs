//! What lasts while the tables in a window come and go.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use anyhow::Result;
use sheshbesh_play::internal::workshop::Workshop;

/// Asks for a frame, from any thread.
pub type Wake = Arc<dyn Fn() + Send + Sync>;

pub struct House {
    pub wake: Wake,
    make_workshop: fn() -> Result<Workshop>,
    /// From the first visit on, so that its pupils go on learning during a game.
    workshop: Option<Rc<RefCell<Workshop>>>,
}

impl House {
    pub(super) fn new(wake: Wake, make_workshop: fn() -> Result<Workshop>) -> Self {
        Self { wake, make_workshop, workshop: None }
    }

    pub fn workshop(&mut self) -> Result<Rc<RefCell<Workshop>>> {
        let workshop = match self.workshop.take() {
            Some(open) => open,
            None => Rc::new((self.make_workshop)()?.into()),
        };
        Ok(self.workshop.insert(workshop).clone())
    }

    pub(super) fn advance(&self) {
        if let Some(workshop) = &self.workshop {
            workshop.borrow_mut().advance();
        }
    }
}

impl Drop for House {
    fn drop(&mut self) {
        if let Some(workshop) = &self.workshop {
            workshop.borrow_mut().close();
        }
    }
}
