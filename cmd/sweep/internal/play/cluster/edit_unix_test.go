//go:build unix

package cluster

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/play/engine"
	"sweep/cmd/sweep/internal/play/runner"
	"sweep/sim"
)

func TestAnEditBeforeAProbeDoesNotPassForTheProgramsOwnWriting(t *testing.T) {
	for winner, refusal := range map[string]string{"": "", "blue": "differ from the coordinator's"} {
		dir := t.TempDir()
		write := func(winner string) {
			if err := os.WriteFile(filepath.Join(dir, "game.sh"), []byte("echo winner="+winner), 0o666); err != nil {
				t.Fatal(err)
			}
		}
		write("red")
		game := &experiment.ExternalGame{
			Info:    sim.Info{Name: "toss", Sides: []sim.Side{{Name: "red"}, {Name: "blue"}}, Ends: []string{"landed"}},
			Command: experiment.Command{Words: []string{"sh", "game.sh"}, Once: true, Timeout: time.Minute},
		}
		m := &experiment.Scenario{Game: "toss", External: game, Agents: []experiment.AgentSpec{{Policy: "any"}, {Policy: "any"}}}
		if err := (&engine.Host{Dir: dir}).Name(m); err != nil {
			t.Fatal(err)
		}
		allowances := func() []engine.Allowance {
			return []engine.Allowance{{Commands: m.Commands(), Game: game, Texts: map[string]bool{"any": true}}}
		}
		worker := &connectedWorker{config: Worker{Dir: dir, Cores: 1, Allowances: allowances}}
		rw := worker.newRunWorker(t.Context(), call{Protocol: protocol})
		block := &blockMessage{Block: *runner.NewBlock(m, 0, 1, time.Second)}
		if err := rw.admit(block); err != nil {
			t.Fatal(err)
		}
		if winner != "" {
			write(winner)
		}
		if _, err := rw.prepare(block); refusal != "" {
			wantError(t, err, refusal)
		} else if err != nil {
			t.Errorf("with no edit: %v", err)
		}
	}
}
