//! Work on several threads, with the results in the order of the work.

use std::num::NonZero;
use std::sync::{Arc, Mutex, mpsc};
use std::thread;

use anyhow::{Context, Result, anyhow};

/// Takes the results of one task.
pub type Sink<'a, R> = &'a (dyn Fn(R) + Sync);

pub fn cores() -> NonZero<usize> {
    thread::available_parallelism().unwrap_or(NonZero::<usize>::MIN)
}

/// Does `work` for up to `threads` tasks at once. It may send any number of results, and `take`
/// gets each as soon as all tasks before its own are done.
///
/// If `take` fails this returns at once, without waiting for work that may never end.
pub fn in_order<T: Send + 'static, R: Send + 'static>(
    tasks: Vec<T>,
    threads: NonZero<usize>,
    work: impl Fn(T, Sink<R>) + Send + Sync + 'static,
    take: impl FnMut(R) -> Result<()>,
) -> Result<()> {
    // Each task has a channel of its own, which closes when the task is done.
    let (senders, receivers): (Vec<_>, Vec<_>) = tasks.iter().map(|_| mpsc::channel()).unzip();
    let threads = threads.get().min(tasks.len());
    let (queue, work) = (Arc::new(Mutex::new(tasks.into_iter().zip(senders))), Arc::new(work));
    let start = move |_| {
        let (queue, work) = (queue.clone(), work.clone());
        thread::Builder::new().spawn(move || {
            while let Some((task, sender)) = queue.lock().ok().and_then(|mut queue| queue.next()) {
                work(task, &|result| drop(sender.send(result)));
            }
        })
    };
    let threads: Result<Vec<_>, _> = (0..threads).map(start).collect();
    let threads = threads.context("cannot start a thread")?;
    receivers.into_iter().flatten().try_for_each(take)?;
    threads.into_iter().try_for_each(|thread| thread.join().map_err(|_| anyhow!("a task panicked")))
}

#[cfg(test)]
mod tests {
    use std::sync::Barrier;

    use super::*;

    #[test]
    fn results_keep_the_order_of_their_tasks() {
        // The first task sends nothing until the second has sent all.
        let (barrier, mut results) = (Barrier::new(2), Vec::new());
        let work = move |task: u8, send: Sink<u8>| {
            (task == 10).then(|| barrier.wait());
            (task..task + 2).for_each(send);
            (task == 20).then(|| barrier.wait());
        };
        let take = |result| {
            results.push(result);
            Ok(())
        };
        in_order(vec![10, 20, 30], NonZero::new(2).unwrap(), work, take).unwrap();
        assert_eq!(results, [10, 11, 20, 21, 30, 31]);
    }
}
