//! Many environments with one agent each, stepped together.

use std::sync::Arc;

use pacarena_shared::units::Dir;
use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::episode::AgentStatus;
use super::stepping::{Environment, direction};
use super::task::{EnvironmentError, Task, check_count};

/// Waking a thread costs about as much as this many of the quickest steps.
const LEAST_PER_THREAD: usize = 64;
/// Threads take the work in pieces, so that one with slow games does not hold up the rest.
const PIECES_PER_THREAD: usize = 4;

/// An environment whose episode has ended takes its next step to start another.
#[derive(Clone)]
pub struct Batch {
    members: Vec<Member>,
    /// Apart from the members, so that they are read in one sweep.
    statuses: Vec<AgentStatus>,
    observation_bytes: usize,
    /// With none, the caller's thread does all the work.
    pool: Option<Arc<ThreadPool>>,
}

#[derive(Clone)]
struct Member {
    environment: Environment,
    /// Of live play, in the episodes before this one.
    earlier_ticks: u64,
}

impl Batch {
    /// With no number of `threads`, it uses every core that `count` can keep busy.
    pub fn new(
        task: Arc<Task>,
        count: usize,
        threads: Option<usize>,
    ) -> Result<Batch, EnvironmentError> {
        check_count("agents", 1, task.options.agents.into())?;
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let threads = threads
            .unwrap_or(cores.min(count / LEAST_PER_THREAD))
            .min(count);
        let pool = (threads > 1).then(|| ThreadPoolBuilder::new().num_threads(threads).build());
        let member = Member {
            environment: Environment::new(Arc::clone(&task), 0)?,
            earlier_ticks: 0,
        };
        Ok(Batch {
            members: vec![member; count],
            statuses: vec![AgentStatus::default(); count],
            observation_bytes: task.observation_bytes(),
            pool: pool.transpose()?.map(Arc::new),
        })
    }

    /// Takes a seed for each, as [`Environment::reset`] does.
    pub fn reset(
        &mut self,
        seeds: &[Option<u64>],
        observations: &mut [u8],
    ) -> Result<(), EnvironmentError> {
        check_count("seeds", self.members.len(), seeds.len())?;
        self.for_each(seeds, observations, |member, _, seed| member.reset(seed))
    }

    /// If any action is refused, nothing is played.
    pub fn step(
        &mut self,
        actions: &[i64],
        observations: &mut [u8],
    ) -> Result<(), EnvironmentError> {
        check_count("actions", self.members.len(), actions.len())?;
        for &action in actions {
            direction(action)?;
        }
        self.for_each(actions, observations, |member, last, action| {
            if last.terminated || last.truncated {
                return member.reset(None);
            }
            Ok(member
                .environment
                .step_alone(Dir::from_index(action as u32)))
        })
    }

    pub fn observe(&mut self, observations: &mut [u8]) -> Result<(), EnvironmentError> {
        self.for_each(
            &vec![(); self.members.len()],
            observations,
            |_, last, ()| Ok(last),
        )
    }

    /// `work` takes a member's last status and its argument, and returns its new status.
    fn for_each<T: Copy + Sync>(
        &mut self,
        arguments: &[T],
        observations: &mut [u8],
        work: impl Fn(&mut Member, AgentStatus, T) -> Result<AgentStatus, EnvironmentError> + Sync,
    ) -> Result<(), EnvironmentError> {
        let (count, bytes) = (self.members.len(), self.observation_bytes);
        check_count("bytes", count * bytes, observations.len())?;
        let run = |(members, statuses, arguments, rows): (
            &mut [Member],
            &mut [AgentStatus],
            &[T],
            &mut [u8],
        )| {
            for (index, row) in rows.chunks_exact_mut(bytes).enumerate() {
                statuses[index] = work(&mut members[index], statuses[index], arguments[index])?;
                members[index].environment.observe(0, row);
            }
            Ok(())
        };
        let Some(pool) = &self.pool else {
            return run((
                &mut self.members,
                &mut self.statuses,
                arguments,
                observations,
            ));
        };
        let piece = count.div_ceil(pool.current_num_threads() * PIECES_PER_THREAD);
        let pieces = (
            self.members.par_chunks_mut(piece),
            self.statuses.par_chunks_mut(piece),
            arguments.par_chunks(piece),
            observations.par_chunks_mut(piece * bytes),
        );
        pool.install(|| pieces.into_par_iter().try_for_each(run))
    }

    /// After the latest step or reset.
    pub fn statuses(&self) -> &[AgentStatus] {
        &self.statuses
    }

    pub fn environments(&self) -> impl Iterator<Item = &Environment> {
        self.members.iter().map(|member| &member.environment)
    }

    /// Of live play, in all episodes of all environments.
    pub fn ticks_played(&self) -> u64 {
        let ticks = |member: &Member| member.earlier_ticks + u64::from(member.environment.ticks());
        self.members.iter().map(ticks).sum()
    }

    pub fn restore(&mut self, saved: &Batch) -> Result<(), EnvironmentError> {
        let options = |batch: &Batch| {
            batch
                .environments()
                .next()
                .map(|first| first.task().options.clone())
        };
        if (self.members.len(), options(self)) != (saved.members.len(), options(saved)) {
            return Err(EnvironmentError::OtherTask);
        }
        self.members.clone_from(&saved.members);
        self.statuses.clone_from(&saved.statuses);
        Ok(())
    }
}

impl Member {
    #[cold]
    fn reset(&mut self, seed: Option<u64>) -> Result<AgentStatus, EnvironmentError> {
        self.earlier_ticks += u64::from(self.environment.ticks());
        self.environment.reset(seed)?;
        Ok(self.environment.status(0))
    }
}
