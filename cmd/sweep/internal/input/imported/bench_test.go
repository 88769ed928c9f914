package imported_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"sweep/cmd/sweep/internal/input/imported"
)

func BenchmarkRead(b *testing.B) {
	const rows = 200_000
	random := rand.New(rand.NewPCG(1, 1))
	var text strings.Builder
	text.WriteString("level,winner,opening,moves,minutes\n")
	for range rows {
		fmt.Fprintf(&text, "%d,%s,%c,%d,%.2f\n", random.IntN(20), []string{"1-0", "0-1", "draw"}[random.IntN(3)], 'a'+random.IntN(8), random.IntN(100), 100*random.Float64())
	}
	path := write(b, text.String())
	options := imported.Options{By: []string{"level"}, Facts: []string{"opening"}, Metrics: []string{"moves", "minutes"}}
	for b.Loop() {
		if _, _, err := imported.Read(b.Context(), path, options); err != nil {
			b.Fatal(err)
		}
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*rows), "ns/row")
}

// BenchmarkMetrics should take the same time for each value, however many columns there are.
func BenchmarkMetrics(b *testing.B) {
	const rows = 20_000
	for _, metrics := range []int{30, 300} {
		b.Run(fmt.Sprint(metrics), func(b *testing.B) {
			options := imported.Options{By: []string{"level"}}
			for i := range metrics {
				options.Metrics = append(options.Metrics, fmt.Sprint("m", i))
			}
			var text strings.Builder
			text.WriteString("level,winner," + strings.Join(options.Metrics, ",") + "\n")
			for row := range rows {
				fmt.Fprintf(&text, "%d,1-0%s\n", row%50, strings.Repeat(fmt.Sprintf(",%.2f", float64(row%997)), metrics))
			}
			path := write(b, text.String())
			for b.Loop() {
				if _, _, err := imported.Read(b.Context(), path, options); err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*rows*metrics), "ns/value")
		})
	}
}
