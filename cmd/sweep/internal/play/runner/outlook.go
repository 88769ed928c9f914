package runner

import (
	"slices"
	"sync"
	"sync/atomic"
)

// An Outlook is how a study stands while it plays.
type Outlook struct {
	// Estimate is the answer so far in a few words, or empty if there is none yet.
	Estimate string
	// ToLook is about how many games the pool must play before the next look.
	ToLook int64
}

// progress is what a job tells the display.
type progress struct {
	estimate atomic.Pointer[string] // the latest that SoFar was given
	lacking  atomic.Int64           // games that the need in hand still lacks
}

// outlooks holds what a study and its running jobs last said.
type outlooks struct {
	mu       sync.Mutex
	jobs     []*progress // oldest first
	estimate string      // for the whole study
	lookAt   int64       // the value of Counts.Done at which the whole study next looks
}

// SoFar gives the job's estimate in a few words, for the progress display. The games
// to its next look are those that its call of [Job.Play] still lacks.
func (j *Job) SoFar(estimate string) { j.progress.estimate.Store(&estimate) }

// SoFar gives an estimate for the whole study, which is shown in place of any job's.
// A study that looks between rounds of jobs also gives the games in the next round;
// any other gives 0. It may be called from any goroutine.
func (r *Runner) SoFar(estimate string, toLook int64) {
	o := &r.outlooks
	o.mu.Lock()
	defer o.mu.Unlock()
	o.estimate = estimate
	o.lookAt = 0
	if toLook > 0 {
		o.lookAt = r.Counts.Done() + toLook
	}
}

// Outlook returns what the study said, or else what its oldest running job did. It
// may be called from any goroutine.
func (r *Runner) Outlook() Outlook {
	o := &r.outlooks
	o.mu.Lock()
	defer o.mu.Unlock()
	outlook := Outlook{Estimate: o.estimate, ToLook: max(0, o.lookAt-r.Counts.Done())}
	if len(o.jobs) == 0 {
		return outlook
	}
	oldest := o.jobs[0]
	if estimate := oldest.estimate.Load(); estimate != nil && outlook.Estimate == "" {
		outlook.Estimate = *estimate
	}
	if outlook.ToLook == 0 {
		// Jobs take turns, so each plays about as many games in the meantime.
		lacking := oldest.lacking.Load()
		for _, job := range o.jobs {
			outlook.ToLook += min(lacking, job.lacking.Load())
		}
	}
	return outlook
}

func (o *outlooks) add(job *progress) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.jobs = append(o.jobs, job)
}

func (o *outlooks) remove(job *progress) {
	o.mu.Lock()
	defer o.mu.Unlock()
	i := slices.Index(o.jobs, job)
	o.jobs = slices.Delete(o.jobs, i, i+1)
}
