package imported_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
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
	path := filepath.Join(b.TempDir(), "log.csv")
	if err := os.WriteFile(path, []byte(text.String()), 0o666); err != nil {
		b.Fatal(err)
	}
	options := imported.Options{By: []string{"level"}, Facts: []string{"opening"}, Metrics: []string{"moves", "minutes"}}
	for b.Loop() {
		if _, _, err := imported.Read(b.Context(), path, options); err != nil {
			b.Fatal(err)
		}
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*rows), "ns/row")
}
