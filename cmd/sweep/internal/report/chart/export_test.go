package chart

import (
	"context"
	"slices"
	"testing"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/testkit/odds"
)

// Choose is figure.Choose, so that these tests paint real figures. That package imports this
// one, so imports_test.go, which is outside both, sets it.
var Choose func(*answer.Answer) ([]answer.Figure, []string)

func run(t testing.TB, file string) *answer.Answer {
	t.Helper()
	return odds.Play(t, "run", file)
}

func choose(a *answer.Answer) (pictures []*picture, notes []string) {
	figures, notes := Choose(a)
	for _, f := range figures {
		pictures = append(pictures, paint(f))
	}
	return pictures, notes
}

func draw(ctx context.Context, a *answer.Answer) ([]Chart, []string, error) {
	figures, _ := Choose(a)
	return Draw(ctx, figures)
}

// only returns the picture with this name.
func only(t *testing.T, a *answer.Answer, name string) *picture {
	t.Helper()
	pictures, _ := choose(a)
	i := slices.IndexFunc(pictures, func(p *picture) bool { return p.figure.Name == name })
	if i < 0 {
		t.Fatalf("no chart is called %s", name)
	}
	return pictures[i]
}
