package journal

import (
	"fmt"
	"testing"

	"sweep/cmd/sweep/internal/model/tally"
)

// BenchmarkReopen opens the store of a run of 100,000 cells, and then reads every block.
func BenchmarkReopen(b *testing.B) {
	const cells, games = 100_000, 10
	dir := b.TempDir()
	counter := tally.NewCounter(tally.Shape{Sides: 2, Ends: 4, Metrics: 4, WonAt: true})
	for game := range int64(games) {
		counter.Add(game+1, uint8(1+game%2), int(game%4), []int64{10 + game, game % 3, game % 5, 100 * game})
	}
	block := &Record{Tally: counter.Take(), Prints: make([]byte, 2*games)}
	stored, err := Open(dir)
	for cell := 0; cell < cells && err == nil; cell++ {
		key := fmt.Sprintf("%024x", cell)
		block.Header = Header{Kind: KindBlock, Key: key, Code: "0123456789abcdef01234567", Span: tally.Span{Last: games}}
		err = stored.Append(block)
	}
	if err != nil {
		b.Fatal(err)
	}
	defer stored.Close()
	b.Run("open", func(b *testing.B) {
		for b.Loop() {
			if stored, err = Open(dir); err != nil {
				b.Fatal(err)
			}
		}
	})
	b.Run("read", func(b *testing.B) {
		for b.Loop() {
			for _, key := range stored.Keys() {
				if _, err := stored.Read(stored.Entries(key)[0]); err != nil {
					b.Fatal(err)
				}
			}
		}
	})
}
