package runner

import (
	"context"
	"errors"
)

// Try is [Job.Play] for a need that may fail without stopping the other jobs. The
// failure that it returns is that of the lowest-numbered game, on any workers.
func (j *Job) Try(n Need) (totals *Totals, failure *GameError, err error) {
	for {
		totals, err = j.playAlone(&n)
		earlier, failed := errors.AsType[*GameError](err)
		switch {
		case j.ctx.Err() != nil:
			return nil, nil, context.Cause(j.ctx)
		case !failed && failure == nil:
			return totals, nil, err
		case !failed:
			return nil, failure, err
		}
		// Blocks are played at once, so an earlier one may have been cut short.
		failure, n.Last = earlier, earlier.Game-1
		if n.Len() <= 0 {
			return nil, failure, nil
		}
	}
}

// playAlone plays under a context of its own, which is all that a failure stops.
func (j *Job) playAlone(n *Need) (*Totals, error) {
	ctx, stop := j.ctx, j.stop
	j.ctx, j.stop = context.WithCancelCause(ctx)
	defer func() {
		j.stop(nil)
		j.ctx, j.stop = ctx, stop
	}()
	return j.Play(n)
}
