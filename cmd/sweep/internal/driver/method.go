package driver

import "sweep/cmd/sweep/internal/folder"

// keepMethod goes on with the method of the run that the folder holds, if that is
// older. Its answers then stay as they were, and its blocks, which cannot be split at
// another method's looks, are all reused.
func (t *task) keepMethod() {
	q := t.question
	if t.Fresh || q.Method == 1 {
		return
	}
	last, err := folder.ReadManifest(t.Out)
	if err != nil {
		return // there is no run to go on with
	}
	if last.Study != q.Kind.Name || last.Experiment.Game.Name != q.Experiment.Game.Name || last.Method >= q.Method {
		return
	}
	q.Method = last.Method
	t.notef("note: %s keeps the looks and bounds of the earlier sweep that made it. With --fresh, or in another folder, a clear case stops sooner.", t.Out)
}
