//! `pearl eval`.

use clap::Args;
use itertools::Itertools;
use serde_json::json;

use super::batch::{Task, each_puzzle};
use super::console::{Reply, Status, complain_at, on_terminal, refuse};
use super::input::{ARGUMENT, Input};
use super::options::Threads;
use crate::calc::draw::drawn;
use crate::calc::eval::value::{Data, Eval, Fault};
use crate::calc::pipeline::Pipeline;
use crate::calc::pipeline::stages::Stage;
use crate::grid::Shape;
use crate::laws::equations::built_in::theory;
use crate::text::draw::indented;

#[derive(Args)]
#[command(
    after_help = "For example: pearl eval 'length . expand . prune . choices' --example tiny"
)]
pub(super) struct Evaluate {
    /// Point-free Haskell; a function is applied to each puzzle
    expression: String,
    /// Show the value after each stage of the pipeline
    #[arg(long)]
    stages: bool,
    /// Write one JSON object a value
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    threads: Threads,
}

impl Evaluate {
    pub fn run(&self) -> Status {
        let Some(pipeline) = pipeline(&self.expression) else { return Status::Invalid };
        if pipeline.is_function() {
            let threads = self.threads.count();
            return each_puzzle(&self.input, threads, self.json, |task| {
                self.answer(&pipeline, task)
            });
        }
        if !self.input.is_empty() {
            return refuse("this expression is no function, so it cannot be applied to a puzzle");
        }
        let mut reply = Reply::default();
        if let Err(fault) =
            self.write(&mut reply, &pipeline, (vec![], pipeline.constant()), Shape::CLASSIC)
        {
            reply.say(format!("pearl: {fault}"));
        }
        reply.print()
    }

    fn answer(&self, pipeline: &Pipeline, task: &mut Task) {
        if !task.rules.is_classic() {
            return task.refuse("Bird's functions know only rows, columns and boxes");
        }
        let marks = task.puzzle.marks();
        let outcome =
            if self.stages { pipeline.staged(&marks) } else { (vec![], pipeline.on(&marks)) };
        self.write(task.reply, pipeline, outcome, marks.shape())
            .unwrap_or_else(|fault| task.say(fault));
    }

    fn write(
        &self,
        reply: &mut Reply,
        pipeline: &Pipeline,
        (stages, result): (Vec<Stage>, Eval<Data>),
        shape: Shape,
    ) -> Eval<()> {
        let (outcome, status) = match &result {
            Ok(_) => ("value", Status::Success),
            Err(Fault::GaveUp | Fault::Restless) => ("gave-up", Status::Unsolved),
            Err(Fault::Undefined(_)) => ("invalid", Status::Invalid),
        };
        reply.mark(status);
        if self.json {
            let stages =
                stages.iter().map(|it| json!({"stage": it.name, "value": it.value})).collect_vec();
            let (value, error) = (
                result.as_ref().ok().map(Data::to_string),
                result.as_ref().err().map(Fault::to_string),
            );
            reply.line(
                json!({"outcome": outcome, "value": value, "error": error, "stages": stages}),
            );
            return result.map(drop);
        }
        for Stage { name, value } in &stages {
            reply.line(format!("after {name}:\n{}", indented(4, value)));
        }
        match &result {
            Err(_) => reply.line(outcome),
            Ok(_) if !stages.is_empty() && pipeline.gives.cell().is_some() => {}
            Ok(data) if on_terminal() => {
                reply.line(drawn(data, &pipeline.gives, shape, usize::MAX))
            }
            Ok(data) => reply.line(data),
        }
        result.map(drop)
    }
}

/// The expression, or else a message about it.
pub(super) fn pipeline(source: &str) -> Option<Pipeline> {
    Pipeline::new(source, theory()).map_err(|it| complain_at(ARGUMENT, &it.told(source))).ok()
}
