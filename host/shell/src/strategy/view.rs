//! The board as it is seen, which follows the game a little behind while a hand acts out a move.

use std::collections::VecDeque;
use std::marker::PhantomData;

use glam::{Vec2, Vec3};
use sheshbesh_engine::strategy::Colour;

use super::equipment::{Act, Cell, Equipment, Grid, Piece};
use crate::celebration::Celebration;
use crate::hand::{HOVER, Hand, Motion, Patience, Pose, Stance};
use crate::pieces::{BEST, CURSOR, LAST_MOVE, TARGET, draw_arrow, draw_stroke};
use crate::room::{TABLE_HEIGHT, draw_table};
use crate::scene::{Camera, Canvas, Material, Receives};
use crate::sound::Sound;

/// What is pointed out on the board.
#[derive(Clone, Debug, Default)]
pub struct Marks {
    /// The cells that have been clicked, and those that may be next.
    pub chosen: Vec<Cell>,
    pub targets: Vec<Cell>,
    pub arrows: Vec<[Vec3; 2]>,
    pub best: Vec<Cell>,
    pub last: Vec<Cell>,
    /// The row or the ring that has won.
    pub won: Vec<Cell>,
}

/// What happens when a movement ends.
enum Effect {
    Nothing,
    Lift(Piece),
    Touch(Vec<Vec3>),
    /// A piece comes down on the board, and may go on.
    Land,
    LetGo,
}

pub struct View<G> {
    pub grid: Grid,
    pub marks: Marks,
    /// The hand that follows the pointer, and where to.
    pub guided: Option<(Colour, Vec2)>,
    /// What has sounded, and has not been played yet.
    pub sounds: Vec<Sound>,
    pub celebration: Celebration,
    patience: Patience,
    pieces: Vec<Piece>,
    /// The pieces that move with the hand, with their spots taken from its grip.
    held: Vec<Piece>,
    /// The far hand and the near one.
    looks: [Hand; 2],
    hands: [Stance; 2],
    acting: usize,
    legs: VecDeque<(Motion, Effect)>,
    camera: Camera,
    game: PhantomData<G>,
}

impl<G: Equipment> View<G> {
    pub fn new(board: &G, near: Colour) -> Self {
        let grid = board.grid(near);
        Self {
            grid,
            marks: Marks::default(),
            guided: None,
            sounds: Vec::new(),
            celebration: Celebration::default(),
            patience: Patience::default(),
            pieces: board.pieces(&grid),
            held: Vec::new(),
            looks: Hand::pair(),
            hands: [false, true].map(Stance::resting),
            acting: 0,
            legs: VecDeque::new(),
            camera: Camera::HOME,
            game: PhantomData,
        }
    }

    pub fn is_idle(&self) -> bool {
        self.legs.is_empty()
    }

    /// The colour whose move is being acted out.
    pub fn acting_for(&self) -> Option<Colour> {
        let colour = if self.acting == 1 { self.grid.near } else { self.grid.near.other() };
        (!self.is_idle()).then_some(colour)
    }

    pub fn is_carrying(&self) -> bool {
        !self.held.is_empty()
    }

    /// Drops whatever is being acted out, and shows a board at once.
    pub fn settle(&mut self, board: &G) {
        self.pieces = board.pieces(&self.grid);
        self.held.clear();
        self.legs.clear();
    }

    /// Has a hand make a legal move on `board`.
    pub fn act(&mut self, board: &G, legal: G::Move) {
        self.settle(board);
        self.acting = usize::from(board.to_move() == self.grid.near);
        let size = G::size(&self.grid);
        let grip = Vec3::Z * 0.9 * size.y;
        let open = Pose::pinch(2.0 * size.x + 1.6);
        let closed = Pose::pinch(2.0 * size.x);
        for act in board.script(&self.grid, legal) {
            match act {
                Act::Carry(piece, stops) => {
                    self.then(piece.spot + grip + Vec3::Z, open, 3.0, 0.04, Effect::Nothing);
                    self.then(piece.spot + grip, closed, 0.0, 0.1, Effect::Lift(piece));
                    stops
                        .iter()
                        .for_each(|&stop| self.then(stop + grip, closed, 3.2, 0.12, Effect::Land));
                    self.then(self.last_stance().grip, closed, 0.0, 0.01, Effect::LetGo);
                    self.then(
                        self.last_stance().grip + Vec3::Z * 1.5,
                        open,
                        0.0,
                        0.1,
                        Effect::Nothing,
                    );
                }
                Act::Push(spots, by) => {
                    let behind = spots[0] - by.normalize() * (size.x + 0.9) + Vec3::Z * size.x;
                    self.then(behind - by * 0.25, Pose::pinch(0.3), 4.0, 0.12, Effect::Nothing);
                    self.then(behind, Pose::pinch(0.3), 0.0, 0.12, Effect::Touch(spots));
                    self.then(behind + by, Pose::pinch(0.3), 0.0, 0.45, Effect::LetGo);
                    self.then(behind + by * 0.8 + Vec3::Z * 3.0, open, 0.0, 0.15, Effect::Nothing);
                }
            }
        }
    }

    fn last_stance(&self) -> Stance {
        self.legs.back().map_or(self.hands[self.acting], |(motion, _)| motion.to)
    }

    fn then(&mut self, grip: Vec3, pose: Pose, arc: f32, seconds: f32, effect: Effect) {
        let to = Stance::reaching(self.acting == 1, &self.camera, grip, pose);
        self.legs.push_back((Motion::paced(self.last_stance(), to, arc, seconds), effect));
    }

    /// Lets time pass, and says whether anything is still moving.
    pub fn advance(&mut self, mut seconds: f32, camera: &Camera) -> bool {
        let was_acting = !self.is_idle();
        let whole = seconds;
        self.camera = *camera;
        while let Some(left) = self
            .legs
            .front_mut()
            .and_then(|(motion, _)| motion.advance(&mut self.hands[self.acting], seconds))
        {
            seconds = left;
            if let Some((_, effect)) = self.legs.pop_front() {
                self.carry_out(effect);
            }
        }
        let is_attentive = self.patience.lasts(self.guided.map(|(_, at)| at), whole);
        let mut moving = self.celebration.advance(whole) || was_acting || is_attentive;
        for hand in (0..2).filter(|&hand| !was_acting || hand != self.acting) {
            let guided = self
                .guided
                .filter(|(colour, _)| is_attentive && (*colour == self.grid.near) == (hand == 1));
            let hover = |(_, at): (Colour, Vec2)| {
                let grip = at.clamp(Vec2::splat(-32.0), Vec2::splat(32.0)).extend(HOVER);
                Stance::reaching(
                    hand == 1,
                    camera,
                    grip,
                    Pose::pinch(2.0 * G::size(&self.grid).x + 1.6),
                )
            };
            moving |= self.hands[hand].approach(
                guided.map_or(Stance::resting(hand == 1), hover),
                whole,
                guided.is_some(),
            );
        }
        moving
    }

    fn carry_out(&mut self, effect: Effect) {
        let grip = self.hands[self.acting].grip;
        let from_grip = |piece: Piece| Piece { spot: piece.spot - grip, ..piece };
        let is_over = |piece: &Piece, spot: Vec3| {
            (piece.spot - spot).truncate().length() < 0.1 && piece.spot.z > spot.z - 0.1
        };
        match effect {
            Effect::Nothing => {}
            Effect::Land => self.sounds.push(G::SOUND),
            Effect::Lift(lowest) => {
                self.held = self
                    .pieces
                    .extract_if(.., |piece| is_over(piece, lowest.spot))
                    .map(from_grip)
                    .collect();
                if self.held.is_empty() {
                    self.held.push(from_grip(lowest));
                }
            }
            Effect::Touch(spots) => {
                self.sounds.push(G::SOUND);
                let pushed = self
                    .pieces
                    .extract_if(.., |piece| spots.iter().any(|&spot| is_over(piece, spot)));
                self.held = pushed.map(from_grip).collect();
            }
            Effect::LetGo => self.pieces.extend(
                self.held.drain(..).map(|piece| Piece { spot: piece.spot + grip, ..piece }),
            ),
        }
    }

    /// What seldom changes comes first, and the hands last.
    pub fn draw(&self, canvas: &mut Canvas, has_hands: bool) {
        let grid = &self.grid;
        let size = G::size(&self.grid);
        draw_table(canvas);
        G::draw_board(grid, canvas);
        for &piece in &self.pieces {
            G::draw_piece(grid, canvas, piece, Receives::Airborne);
            canvas.resting_shadow(piece.spot, piece.spot + Vec3::Z * size.y.min(size.x), size.x);
        }
        if self.is_idle() {
            self.draw_marks(canvas, size);
        }
        for piece in &self.held {
            let spot = piece.spot + self.hands[self.acting].grip;
            G::draw_piece(grid, canvas, Piece { spot, ..*piece }, Receives::Nothing);
            canvas.airborne_shadow(spot, spot + Vec3::Z * size.y.min(size.x), size.x);
        }
        let floor =
            |at: Vec2| TABLE_HEIGHT * (at.abs().max_element() - grid.reach() - 3.0).clamp(0.0, 1.0);
        for (look, hand) in self.looks.iter().zip(&self.hands).filter(|_| has_hands) {
            let stance = hand.above(floor);
            // While a player is choosing, a hand turns sheer over whatever has to be read.
            let targets = self.marks.targets.iter().map(|&cell| grid.spot(cell));
            let pieces = self
                .pieces
                .iter()
                .map(|piece| piece.spot)
                .filter(|spot| spot.z > TABLE_HEIGHT / 2.0);
            let needed = targets.chain(pieces).filter(|_| self.is_idle());
            look.draw(canvas, &stance, stance.opacity_over(needed, &self.camera));
        }
        self.celebration.draw(canvas);
    }

    fn draw_marks(&self, canvas: &mut Canvas, size: Vec2) {
        let top = |cell: &Cell| {
            let spot = self.grid.spot(*cell);
            let over =
                self.pieces.iter().filter(|piece| (piece.spot - spot).truncate().length() < 0.1);
            spot.with_z(over.fold(0.0, |top: f32, piece| top.max(piece.spot.z + size.y)) + 0.14)
        };
        let Marks { chosen, targets, arrows, best, last, won } = &self.marks;
        for spot in last.iter().map(top) {
            canvas.push().translate(spot).disc(0.26 * size.x.max(1.2), LAST_MOVE).pop();
        }
        let rings: [(&[Cell], Material); 4] =
            [(won, TARGET), (targets, TARGET), (chosen, CURSOR), (best, BEST)];
        for (layer, (cells, material)) in rings.into_iter().enumerate() {
            for spot in cells.iter().map(top) {
                canvas
                    .push()
                    .translate(spot + Vec3::Z * 0.03 * layer as f32)
                    .ring(0.84 * size.x, size.x, material)
                    .pop();
            }
        }
        arrows.iter().for_each(|&[from, to]| draw_arrow(canvas, from, to, 0.5, TARGET));
        for step in won.windows(2) {
            draw_stroke(canvas, top(&step[0]), top(&step[1]), TARGET);
        }
        for step in best.windows(2) {
            draw_arrow(canvas, top(&step[0]), top(&step[1]), 2.0 * size.y.min(1.5), BEST);
        }
    }
}
