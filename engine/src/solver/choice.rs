//! A node's moves one by one, for code outside the search's inner loop.

use super::guide::{Context, Guide, MoveFeatures};
use super::node::{Batch, Node};
use super::rule_of_thumb::RuleOfThumb;
use crate::Position;

/// A node as the search shows it to the guide.
pub struct Choice {
    pub context: Context,
    /// From left to right, each move that does not lose at once, and where it leads.
    pub moves: Vec<(MoveFeatures, Position)>,
}

/// The choice in an unfinished position of 7 × 6, or `None` if `target` is decided with no deeper
/// search.
pub fn choice(position: Position, target: i32) -> Option<Choice> {
    let node = Node::new(position);
    let context = Context::new(&node, target);
    let describe = |played: &Batch<1>| {
        (MoveFeatures::new(&context, played, 0), played.child(&node, 0).position)
    };
    let moves = each_move(&node, target)?.iter().map(describe).collect();
    Some(Choice { context, moves })
}

/// Where the moves lead, most promising first, or `None` if no deeper search is needed.
pub fn ranked(position: Position, target: i32) -> Option<Vec<Position>> {
    let node = Node::new(position);
    let mut moves = each_move(&node, target)?;
    if position.board.is_classic() {
        let context = Context::new(&node, target);
        let ranker = Guide::built_in().ranker(&context);
        moves.sort_by_cached_key(|played| ranker.promise(&MoveFeatures::new(&context, played, 0)));
    } else {
        let rule = RuleOfThumb::new(&node, target);
        moves.sort_by_cached_key(|played| rule.promise(played, 0));
    }
    Some(moves.iter().rev().map(|played| played.child(&node, 0).position).collect())
}

fn each_move(node: &Node, target: i32) -> Option<Vec<Batch<1>>> {
    if node.position.winning_moves() != 0
        || node.moves == 0
        || Node::settled(node.empty_cells(), target).is_some()
        || Node::settled(node.empty_cells() - 1, 1 - target).is_some()
    {
        return None;
    }
    let (mut moves, mut played) = (node.moves, Vec::new());
    while moves != 0 {
        let mut batch = Batch::EMPTY;
        if batch.play(node, &mut moves, target) {
            return None;
        }
        played.push(batch);
    }
    Some(played)
}
