//! `pearl eval`.

use clap::Args;
use pearl_calc::checking::Definitions;
use pearl_calc::pipeline::stages::Stage;
use pearl_calc::pipeline::{Data, Eval, Fault, Pipeline};
use pearl_check::blocks::indented;
use pearl_derivation::grid::Shape;
use pearl_report::equations::{outcome, value_json};
use pearl_report::race::suits_pipelines;

use super::batch::Driver;
use super::console::{Reply, Status, complain_at, on_terminal, refuse};
use super::input::{ARGUMENT, Input};
use super::loading::Load;
use super::options::Threads;
use super::prompt::Prompt;
use super::task::Task;

#[derive(Args)]
#[command(
    after_help = "For example: pearl eval 'length . expand . prune . choices' --example tiny"
)]
pub(super) struct Evaluate {
    /// Haskell; a function is applied to each puzzle [default: ask for expressions at a prompt]
    #[arg(allow_hyphen_values = true)]
    expression: Option<String>,
    #[command(flatten)]
    load: Load,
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
        let Some(definitions) = self.load.definitions() else { return Status::Invalid };
        if let Some(source) = &self.expression {
            return parse_pipeline(source, &definitions)
                .map_or(Status::Invalid, |it| self.evaluate(&it));
        }
        // The prompt has standard input to itself.
        let evaluate = |pipeline: &Pipeline| match (pipeline.is_function(), self.input.is_empty()) {
            (true, true) => refuse(
                "this is a function; give it an argument, or start the prompt with --example NAME",
            ),
            (true, false) => self.evaluate(pipeline),
            (false, _) => self.constant(pipeline),
        };
        Prompt { load: Load { files: self.load.files.clone() }, definitions, evaluate: &evaluate }
            .run()
    }

    fn evaluate(&self, pipeline: &Pipeline) -> Status {
        if pipeline.is_function() {
            let driver = Driver::new(&self.input, self.json).with_threads(self.threads.count());
            return driver.each_puzzle(&|task| self.answer(pipeline, task));
        }
        if !self.input.is_empty() {
            return refuse("this expression is no function, so it cannot be applied to a puzzle");
        }
        self.constant(pipeline)
    }

    fn constant(&self, pipeline: &Pipeline) -> Status {
        let mut reply = Reply::default();
        if let Err(fault) =
            self.write(&mut reply, pipeline, (vec![], pipeline.constant()), Shape::CLASSIC)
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
            reply.line(value_json(pipeline, &stages, &result));
            return result.map(drop);
        }
        for stage in &stages {
            reply.line(format!("after {}:\n{}", stage.exhibit.name, indented(4, &stage.value())));
        }
        match &result {
            Err(_) => reply.line(outcome(&result)),
            Ok(_) if !stages.is_empty() && pipeline.gives_a_matrix() => {}
            Ok(data) if on_terminal() => {
                reply.line(pipeline.exhibit("", data, shape, usize::MAX).text)
            }
            Ok(data) => reply.line(pipeline.show(data)),
        }
        result.map(drop)
    }
}

pub(super) fn fault_status(fault: &Fault) -> Status {
    match fault {
        Fault::GaveUp | Fault::Circular => Status::Unsolved,
        Fault::Undefined(_) => Status::Invalid,
    }
}

/// `None` after saying what is wrong with the expression.
pub(super) fn parse_pipeline(source: &str, definitions: &Definitions) -> Option<Pipeline> {
    Pipeline::new(source, definitions)
        .map_err(|mistake| complain_at(ARGUMENT, &mistake.told(source)))
        .ok()
}
