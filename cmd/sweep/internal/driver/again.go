package driver

import (
	"fmt"
	"os"
	"strconv"

	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/store/folder"
)

// This file spares a large run what the folder's last one has done already.

// acceptedIn returns the cells of the last run in a folder, which their code has accepted.
func acceptedIn(dir string) map[experiment.Identity]bool {
	last, err := folder.ReadHead(dir)
	if err != nil || last.Load(dir) != nil {
		return nil
	}
	accepted := make(map[experiment.Identity]bool, len(last.Experiment.Cells))
	for _, c := range last.Experiment.Cells {
		accepted[c.Identity] = true
	}
	return accepted
}

// basis returns a hash of all that decides the task's answer and its tables, besides its
// experiment: this executable, the request and the store. It is "" for a task that is always
// worked out anew, being small, or having files to watch or more to do than answer.
func (t *task) basis() string {
	r, q := t.request, t.question
	isPlain := !r.Fresh && r.Label == "" && r.Shard.Count == 0 && len(q.Switches) == 0 && !t.hasPrograms()
	executable, err := os.Executable()
	if err != nil || !isPlain || len(q.Experiment.Cells) < manyCells || t.runner.Store.Damaged != nil {
		return ""
	}
	basis := fmt.Appendf(nil, "%s %t %t %q %q %q %q %d", r.Study, r.Check, r.ReuseStale,
		r.Path, r.Out, folder.RealPath(r.Path), q.Digest, t.runner.Store.Retirements())
	for _, path := range append(t.runner.Store.Paths(), executable) {
		info, err := os.Stat(path)
		if err == nil { // a command that has stored nothing has no journal
			basis = fmt.Appendf(basis, " %s %d %d", info.Name(), info.Size(), info.ModTime().UnixNano())
		}
	}
	return experiment.Hash(basis)
}

// repeat returns the answer of the folder's last run if the task could only give it again, or else nil.
func (t *task) repeat(last *folder.Manifest) *Result {
	dir, e := t.request.Out, t.question.Experiment
	if last == nil || last.Basis == "" || last.Basis != t.basis() || t.folder.HasEditedCopy() {
		return nil
	}
	entry, found := folder.ReadHistory(dir).Find(strconv.Itoa(last.Answer))
	data, err := e.Encode()
	if err != nil || !found || entry.Hash != experiment.Hash(data) {
		return nil
	}
	a, err := folder.ReadAnswerTo(e, dir, entry)
	if err != nil {
		return nil
	}
	t.runner.Counts.Reused.Store(a.Games)
	t.account(0)
	return &Result{Answer: a, Dir: dir, Number: entry.Number, Reused: a.Games, isRepeat: true}
}
