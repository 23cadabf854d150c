//! `--show` and `--gif`: the one way from any puzzle's frames to a terminal and to a file.

mod player;
mod recording;
mod screen;

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::rc::Rc;

use anyhow::{Result, ensure};
use puzzle::MemoryLimit;
use puzzle::draw::Frame;
use puzzle::host::{Cause, Failure, Report};

use player::Player;
use recording::Recording;
pub use screen::Screen;

/// What the command line asks for.
#[derive(Clone, Default, serde::Serialize, serde::Deserialize)]
pub struct Pictures {
    pub show: bool,
    pub gif: Option<String>,
}

/// Takes the frames of one job, in the solver's process.
pub struct Animation {
    player: Option<Player>,
    /// The path of the GIF, and its frames so far.
    recording: Option<(String, Recording)>,
    has_frames: bool,
}

impl Animation {
    /// Gives `None` if nobody will look at frames. A path that cannot take a GIF is refused now,
    /// before any work is done.
    pub fn start(Pictures { show, gif }: Pictures, memory: MemoryLimit) -> Result<Option<Self>> {
        gif.iter().try_for_each(|path| check_gif(path)).map_err(|it| Cause::NoPicture.error(it))?;
        let player = show.then(Player::new);
        let recording = gif.map(|path| (path, Recording::new(memory)));
        Ok((show || recording.is_some()).then_some(Self { player, recording, has_frames: false }))
    }

    /// Takes a frame, and gives `show` its text for the screen if it is due.
    pub fn add(&mut self, frame: Frame, show: &dyn Fn(String)) {
        let frame = Rc::new(frame);
        self.has_frames = true;
        self.recording.iter_mut().for_each(|(_, recording)| recording.add(frame.clone()));
        self.player.iter_mut().for_each(|player| player.add(frame.clone(), &drawing_to(show)));
    }

    /// Shows the latest frame, if the player has left it out.
    pub fn catch_up(&mut self, show: &dyn Fn(String)) {
        self.player.iter_mut().for_each(|player| player.catch_up(&drawing_to(show)));
    }

    /// Writes the GIF, and gives a note for the user. If the GIF cannot be written, the report says why.
    pub fn finish(&mut self, report: &mut Report) -> Option<String> {
        let recording = self.recording.take();
        if let Some(failure) = report.failure.as_mut().filter(|it| it.cause == Cause::NoPicture) {
            failure.message = format!("{} is not written: {failure}", recording?.0);
            return None;
        } else if !self.has_frames {
            let advice = "call `puzzle::frame(|| &grid)` on the thread that solves";
            return report.failure.is_none().then(|| format!("there is nothing to draw; {advice}"));
        }
        let (path, recording) = recording?;
        let stride = recording.stride;
        let gif = check_gif(&path).and_then(|()| recording.encode());
        if let Err(error) = gif.and_then(|gif| store::replace(path.as_ref(), &gif)) {
            report.failure.get_or_insert(Failure { cause: Cause::NoPicture, ..(&error).into() });
        }
        (stride > 1).then(|| format!("{path} gets one frame in {stride}"))
    }
}

/// A function that draws a numbered frame, by giving its text to `show`.
fn drawing_to(show: &dyn Fn(String)) -> impl Fn(&Frame, u64) {
    move |frame, number| player::as_text(frame, number).into_iter().for_each(show)
}

/// Refuses a path that has no folder, or that holds anything but an earlier GIF.
fn check_gif(name: &str) -> Result<()> {
    let (path, mut start) = (Path::new(name), Vec::new());
    ensure!(path.with_file_name(".").is_dir(), "cannot write {name}: there is no such folder");
    store::check_replaceable(path)?;
    if path.exists() {
        File::open(path)?.take(4).read_to_end(&mut start)?;
    }
    let is_gif = matches!(&start[..], b"" | b"GIF8");
    ensure!(is_gif, "{name} exists and is no GIF, so it is left as it is");
    Ok(())
}
