//! What lasts while the tables in a window come and go.

use std::cell::RefCell;
use std::rc::Rc;

use anyhow::Result;
use sheshbesh_play::internal::workshop::Workshop;

use super::{Program, Wake};

pub struct House {
    pub wake: Wake,
    pub(super) program: Program,
    /// From the first visit on, so that its pupils go on learning during a game.
    workshop: Option<Rc<RefCell<Workshop>>>,
}

impl House {
    pub(super) fn new(wake: Wake, program: Program) -> Self {
        Self { wake, program, workshop: None }
    }

    pub fn workshop(&mut self) -> Result<Rc<RefCell<Workshop>>> {
        let workshop = match self.workshop.take() {
            Some(open) => open,
            None => Rc::new((self.program.workshop)()?.into()),
        };
        Ok(self.workshop.insert(workshop).clone())
    }

    pub(super) fn advance(&self) {
        self.workshop.iter().for_each(|workshop| workshop.borrow_mut().advance());
    }
}

impl Drop for House {
    fn drop(&mut self) {
        self.workshop.iter().for_each(|workshop| workshop.borrow_mut().close());
    }
}
