//! Work on several threads, with the results in the order of the work.

use std::collections::VecDeque;
use std::num::NonZero;
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};

use anyhow::{Context, Result, ensure};

/// Takes the results of one task.
pub type Sink<'a, R> = &'a (dyn Fn(R) + Sync);

/// How many threads this machine can run at once.
pub fn cores() -> NonZero<usize> {
    thread::available_parallelism().unwrap_or(NonZero::<usize>::MIN)
}

/// The tasks that no thread has started yet, each with the channel for its results.
type Queue<T, R> = Mutex<VecDeque<(T, Sender<R>)>>;

/// Does `work` for up to `threads` tasks at once. The work may send any number of results, and `take`
/// gets each as soon as all tasks before its own are done.
///
/// If `take` fails this returns at once, without waiting for work that may never end.
pub fn in_order<T: Send + 'static, R: Send + 'static>(
    tasks: Vec<T>,
    threads: NonZero<usize>,
    work: impl Fn(T, Sink<R>) + Send + Sync + 'static,
    mut take: impl FnMut(R) -> Result<()>,
) -> Result<()> {
    let thread_count = threads.get().min(tasks.len());

    // Each task has a channel of its own, which closes when the task is done.
    let mut queue = VecDeque::new();
    let mut receivers = Vec::new();
    for task in tasks {
        let (sender, receiver) = mpsc::channel();
        queue.push_back((task, sender));
        receivers.push(receiver);
    }

    let workers = start_workers(thread_count, Mutex::new(queue), work)?;
    for receiver in receivers {
        for result in receiver {
            take(result)?;
        }
    }
    for worker in workers {
        ensure!(worker.join().is_ok(), "a task panicked");
    }
    Ok(())
}

/// Starts `count` threads that work through the queue.
///
/// The threads alone own the queue. So if all of them panic, the channels of the remaining tasks
/// close, and nobody waits for those for ever.
fn start_workers<T: Send + 'static, R: Send + 'static>(
    count: usize,
    queue: Queue<T, R>,
    work: impl Fn(T, Sink<R>) + Send + Sync + 'static,
) -> Result<Vec<JoinHandle<()>>> {
    let queue = Arc::new(queue);
    let work = Arc::new(work);
    let mut workers = Vec::new();
    for _ in 0..count {
        let queue = Arc::clone(&queue);
        let work = Arc::clone(&work);
        let worker = thread::Builder::new().spawn(move || work_through(&queue, &*work));
        workers.push(worker.context("cannot start a thread")?);
    }
    Ok(workers)
}

/// Does one task after another, until the queue is empty.
fn work_through<T, R: Send>(queue: &Queue<T, R>, work: &impl Fn(T, Sink<R>)) {
    while let Some((task, sender)) = next_task(queue) {
        work(task, &|result| {
            // Sending fails once `in_order` has returned, and then nobody wants the result.
            let _ = sender.send(result);
        });
    }
}

/// Takes a task from the queue. The queue is locked only meanwhile, and not while the task is done.
fn next_task<T, R>(queue: &Queue<T, R>) -> Option<(T, Sender<R>)> {
    queue.lock().ok()?.pop_front()
}

#[cfg(test)]
mod tests {
    use std::sync::Barrier;

    use super::*;

    #[test]
    fn results_keep_the_order_of_their_tasks() {
        // The first task sends nothing until the second has sent all.
        let barrier = Barrier::new(2);
        let work = move |task: u8, send: Sink<u8>| {
            if task == 10 {
                barrier.wait();
            }
            send(task);
            send(task + 1);
            if task == 20 {
                barrier.wait();
            }
        };
        let mut results = Vec::new();
        let take = |result| {
            results.push(result);
            Ok(())
        };
        in_order(vec![10, 20, 30], NonZero::new(2).unwrap(), work, take).unwrap();
        assert_eq!(results, [10, 11, 20, 21, 30, 31]);
    }

    #[test]
    fn a_panic_on_the_only_thread_is_an_error_and_no_hang() {
        let work = |_task: u8, _send: Sink<u8>| panic!("on purpose");
        let ended = in_order(vec![1, 2], NonZero::<usize>::MIN, work, |_result| Ok(()));
        assert_eq!(ended.unwrap_err().to_string(), "a task panicked");
    }
}
