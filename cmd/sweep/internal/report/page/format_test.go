//go:build full

package page_test

import (
	"encoding/json"
	"strings"
	"testing"

	"sweep/cmd/sweep/internal/model/words"
	"sweep/stats"
)

func TestThePageWritesIntervalsAsTheAnswerDoes(t *testing.T) {
	needBrowser(t)
	type figure struct {
		Value, Low, High float64
		Rate             bool
	}
	var figures []figure
	add := func(in stats.Interval, rate bool) { figures = append(figures, figure{in.Value, in.Low, in.High, rate}) }
	for _, games := range []int64{1, 8, 16, 400, 10_000, 80_000_000} {
		for _, wins := range []int64{0, 1, games / 16, games / 2, games - 1, games} {
			add(stats.Wilson(wins, games, 0.95), true)
		}
	}
	for _, mean := range []float64{0, -0.0004, 0.125, 2.5, -3.5, 44.0625, 1e6 + 0.5} {
		for _, reach := range [][2]float64{{0, 0}, {1e-8, 1e-8}, {0.003, 0.003}, {0.4, 0.4}, {12, 12}, {0, 0.4}, {0.1, 7}} {
			add(stats.Interval{Value: mean, Low: mean - reach[0], High: mean + reach[1]}, false)
		}
	}
	encoded, err := json.Marshal(figures)
	check(t, err)
	b := open(t, run(t, "run", "game = 'lottery'\ngames_per_cell = 1"), "report.html")
	got := evaluate[[]string](b, "{"+strings.ReplaceAll(read(t, "assets", "format.js"), "%", "%%")+`
		return JSON.parse(%s).map((f) => {
			const { value, bounds, spread } = formatInterval({ value: f.Value, low: f.Low, high: f.High }, f.Rate);
			const full = value + " (" + bounds + ")";
			return full + "|" + (spread === bounds ? full : value + " " + spread);
		});
	}`, string(encoded))
	for i, f := range figures {
		scale, in := words.Scale{Rate: f.Rate}, stats.Interval{Value: f.Value, Low: f.Low, High: f.High}
		equal(t, "a figure", got[i], scale.Full(in)+"|"+scale.Short(in))
	}
}
