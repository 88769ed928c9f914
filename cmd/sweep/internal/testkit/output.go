package testkit

import (
	"bytes"
	"encoding/csv"
	"strings"
	"sync"
	"testing"
)

// A LockedBuffer is for standard error, which goroutines share.
type LockedBuffer struct {
	sync.Mutex
	bytes.Buffer
}

func (b *LockedBuffer) Write(p []byte) (int, error) {
	b.Lock()
	defer b.Unlock()
	return b.Buffer.Write(p)
}

// ReadCSV returns the header of a CSV text, and its rows by column.
func ReadCSV(t testing.TB, text string) (header []string, rows []map[string]string) {
	t.Helper()
	records, err := csv.NewReader(strings.NewReader(text)).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	for _, record := range records[1:] {
		row := map[string]string{}
		for i, name := range records[0] {
			row[name] = record[i]
		}
		rows = append(rows, row)
	}
	return records[0], rows
}
