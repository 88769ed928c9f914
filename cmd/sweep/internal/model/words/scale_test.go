package words

import (
	"testing"

	"sweep/stats"
)

func TestABoundThatProvesASignIsNotRoundedToZero(t *testing.T) {
	ahead := stats.Interval{Value: 0.029, Low: 0.0003, High: 0.057}
	open := stats.Interval{Value: 0.029, Low: -0.0003, High: 0.057}
	for want, got := range map[string]string{
		"+2.9 (+0.03 to +5.7)":     Rates.Difference(ahead),
		"-2.9 (-5.7 to -0.03)":     Rates.Difference(ahead.Negated()),
		"2.9 points (0.03 to 5.7)": Rates.Gap(ahead),
		"+2.9 (0.0 to +5.7)":       Rates.Difference(open),
		"+30 (+0.2 to +60)":        Scale{}.Difference(stats.Interval{Value: 30, Low: 0.2, High: 60}),
	} {
		if got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
