//! `pearl eval`.

use clap::Args;
use pearl_calc::draw::drawn;
use pearl_calc::equations::built_in::theory;
use pearl_calc::eval::value::{Data, Eval, Fault};
use pearl_calc::pipeline::Pipeline;
use pearl_calc::pipeline::stages::Stage;
use pearl_check::blocks::indented;
use pearl_derivation::grid::Shape;
use pearl_report::equations::{outcome, value_json};
use pearl_report::race::suits_pipelines;

use super::batch::{Task, each_puzzle};
use super::console::{Reply, Status, complain_at, on_terminal, refuse};
use super::input::{ARGUMENT, Input};
use super::options::Threads;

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
        if let Err(cause) = suits_pipelines(&task.rules) {
            return task.refuse(cause);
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
        reply.mark(result.as_ref().err().map_or(Status::Success, status));
        if self.json {
            reply.line(value_json(&stages, &result));
            return result.map(drop);
        }
        for stage in &stages {
            reply.line(format!("after {}:\n{}", stage.name, indented(4, &stage.value())));
        }
        match &result {
            Err(_) => reply.line(outcome(&result)),
            Ok(_) if !stages.is_empty() && pipeline.gives.cell().is_some() => {}
            Ok(data) if on_terminal() => {
                reply.line(drawn(data, &pipeline.gives, shape, usize::MAX))
            }
            Ok(data) => reply.line(data),
        }
        result.map(drop)
    }
}

pub(super) fn status(fault: &Fault) -> Status {
    match fault {
        Fault::GaveUp | Fault::Restless => Status::Unsolved,
        Fault::Undefined(_) => Status::Invalid,
    }
}

/// The expression, or else a message about it.
pub(super) fn pipeline(source: &str) -> Option<Pipeline> {
    Pipeline::new(source, theory()).map_err(|it| complain_at(ARGUMENT, &it.told(source))).ok()
}
