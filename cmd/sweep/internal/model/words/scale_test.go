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

func TestAShortFigureStaysOnItsScale(t *testing.T) {
	for want, got := range map[string]string{
		"60.5% ±1.0":             Rates.Short(stats.Interval{Value: 0.605, Low: 0.595, High: 0.614}),
		"97.9% (83.6 to 99.9)":   Rates.Short(stats.Interval{Value: 0.979, Low: 0.836, High: 0.999}),
		"100.0% (98.5 to 100.0)": Rates.Short(stats.Interval{Value: 1, Low: 0.985, High: 1}),
		"0.0% (0.0 to 1.5)":      Rates.Short(stats.Interval{High: 0.015}),
		"20 ±8":                  Scale{}.Short(stats.Interval{Value: 20, Low: 12, High: 28}),
		"38 (30 to 40)":          Scale{}.Short(stats.Interval{Value: 38, Low: 30, High: 40}),
	} {
		if got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
