package experiment

import "sweep/cmd/sweep/internal/engine"

// Refusal says why the game or a policy does not accept a setting, or returns nil. It
// lets a study refuse a file before it comes to invent that cell.
func (f *File) Refusal(s Setting) error {
	_, err := f.host.Accept(f.Experiment.MatchupOf(s, engine.Identity{}))
	return err
}
