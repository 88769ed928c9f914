package program

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
)

// checkBatchArguments refuses an argument that a Windows batch file would not get as it is.
// Windows runs such a file through cmd.exe, which takes these characters for commands and
// variables whatever quotes os/exec puts round them.
func checkBatchArguments(executable string, arguments []string) error {
	if !slices.Contains([]string{".bat", ".cmd"}, strings.ToLower(filepath.Ext(executable))) {
		return nil
	}
	for _, argument := range arguments {
		if i := strings.IndexAny(argument, "\"&|<>^%!()\r\n"); i >= 0 {
			return fmt.Errorf("a batch file would take the %q in %.80q for a command; name the program that it starts instead", argument[i], argument)
		}
	}
	return nil
}
