//go:build unix && full

package main

import (
	"os/exec"
	"regexp"
	"strings"
	"testing"
)

// The manual's lines run in a real shell, with a function in place of sbatch.
func TestTheSlurmRecipeTakesTheJobsNumberOnAnySite(t *testing.T) {
	recipe := regexp.MustCompile(`(?m)^job=.*\nsbatch .*$`).FindString(readFile(t, "..", "..", "docs", "guide", "cluster.md"))
	for _, printed := range []string{"42", "42;north"} {
		sbatch := `sbatch() { if [ "$1" = --parsable ]; then echo '` + printed + `'; else echo "$1"; fi; }`
		got, err := exec.Command("sh", "-c", sbatch+"\n"+recipe).Output()
		if err != nil || strings.TrimSpace(string(got)) != "--dependency=afterany:42" {
			t.Errorf("after %s the merge has %q (%v)", printed, got, err)
		}
	}
}
