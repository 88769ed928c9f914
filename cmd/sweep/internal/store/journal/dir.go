package journal

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
)

func journalName(n int) string { return fmt.Sprintf("journal-%04d.jsonl", n) }

// journalNumbers lists the journals in dir, which need not exist, in order.
func journalNumbers(dir string) ([]int, error) {
	listing, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, os.ErrNotExist) {
		return nil, err
	}
	var numbers []int
	for _, item := range listing {
		digits := strings.TrimSuffix(strings.TrimPrefix(item.Name(), "journal-"), ".jsonl")
		n, err := strconv.Atoi(digits)
		if err == nil && item.Name() == journalName(n) {
			numbers = append(numbers, n)
		}
	}
	slices.Sort(numbers)
	return numbers, nil
}

// SyncDir makes the names of new or renamed files in dir outlast a power cut. It
// reports no failure, since Windows and some network disks cannot sync a folder.
func SyncDir(dir string) {
	if opened, err := os.Open(dir); err == nil {
		_ = opened.Sync()
		_ = opened.Close()
	}
}
