package cli

import (
	"context"
	"os"
	"strings"
	"testing"

	"sweep/agents/ctfagent"
	"sweep/sim"
	"sweep/sim/ctf"
)

func run(ctx context.Context, line string) (status int, stdout, stderr string) {
	var out, errOut strings.Builder
	status = Run(ctx, strings.Fields(line), strings.NewReader(""), &out, &errOut, sim.Bind(ctf.Game, ctfagent.Textbook))
	return status, out.String(), errOut.String()
}

func TestEachWayToEndHasItsStatus(t *testing.T) {
	t.Chdir(t.TempDir())
	// Later lines use what earlier ones wrote.
	for _, c := range []struct {
		line   string
		status int
		says   string
	}{
		{"init", 0, "Play it with: sweep run ctf.toml"},
		{"init", statusBadInput, "never overwrites"},
		{"run", statusBadInput, "See: sweep run --help"},
		{"run ctf", statusBadInput, "did you mean ctf.toml?"},
		{"run ctf.toml --format jsn", statusBadInput, `did you mean "json"`},
		{"run ctf.toml --fresh --reuse", statusBadInput, "cannot be used together"},
		{"run ctf.toml --time 5", statusBadInput, "with its unit"},
		{"run ctf.toml --shard 0/2", statusBadInput, "numbered from 1"},
		{"run ctf.toml --games 2 --no-plots", 0, "Wrote tables to"},
		{"replay results/ctf --game 3", statusBadInput, "games 1 to 2"},
		{"replay results/ctf --delay 2h", statusBadInput, "up to a minute"},
		{"balance ctf.toml --games 2 --no-plots --check", statusCheckFailed, "check failed: "},
	} {
		status, _, stderr := run(t.Context(), c.line)
		if status != c.status || !strings.Contains(stderr, c.says) {
			t.Errorf("sweep %s: status %d, want %d and %q:\n%s", c.line, status, c.status, c.says, stderr)
		}
	}
	stopped, stop := context.WithCancel(t.Context())
	stop()
	if status, _, stderr := run(stopped, "run ctf.toml --no-plots"); status != statusInterrupted {
		t.Errorf("an interrupted run has status %d:\n%s", status, stderr)
	}
}

func TestStandardOutputHasOnlyTheAnswer(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.WriteFile("x.toml", []byte("game = 'ctf'\ngames_per_cell = 5"), 0o666); err != nil {
		t.Fatal(err)
	}
	_, stdout, stderr := run(t.Context(), "run x.toml --format csv --no-plots")
	if !strings.HasPrefix(stdout, "cell,") || strings.Count(stdout, "\n") != 2 || !strings.Contains(stderr, "Played 5 games") {
		t.Errorf("standard output has\n%s\nand standard error\n%s", stdout, stderr)
	}
}
