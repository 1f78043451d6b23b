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

use super::batch::Driver;
use super::console::{Reply, Status, complain_at, on_terminal, refuse};
use super::input::{ARGUMENT, Input};
use super::options::Threads;
use super::task::Task;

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
        let Some(pipeline) = parse_pipeline(&self.expression) else { return Status::Invalid };
        if pipeline.is_function() {
            let driver = Driver::new(&self.input, self.json).with_threads(self.threads.count());
            return driver.each_puzzle(&|task| self.answer(&pipeline, task));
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
        if let Err(fault) = self.write(&mut task.reply, pipeline, outcome, marks.shape()) {
            task.say(fault);
        }
    }

    fn write(
        &self,
        reply: &mut Reply,
        pipeline: &Pipeline,
        (stages, result): (Vec<Stage>, Eval<Data>),
        shape: Shape,
    ) -> Eval<()> {
        reply.raise_status(result.as_ref().err().map_or(Status::Success, fault_status));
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

pub(super) fn fault_status(fault: &Fault) -> Status {
    match fault {
        Fault::GaveUp | Fault::Restless => Status::Unsolved,
        Fault::Undefined(_) => Status::Invalid,
    }
}

/// `None` after saying what is wrong with the expression.
pub(super) fn parse_pipeline(source: &str) -> Option<Pipeline> {
    Pipeline::new(source, theory())
        .map_err(|mistake| complain_at(ARGUMENT, &mistake.told(source)))
        .ok()
}
