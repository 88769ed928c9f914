//go:build unix

package program

import (
	"io"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"sync"
	"syscall"
)

// A reaper kills the programs' process groups if this process dies with no time to clean up,
// as under kill -9. The kernel's own signal on a parent's death exists only on Linux, and
// misses a program's children, such as the interpreter that a script starts.
//
// It is one shell that reads the list of living groups, a line for each change. Its input
// ends when this process does, however that comes about.
type reaper struct {
	mu     sync.Mutex
	input  io.Writer // nil until the shell is first needed
	groups []string  // as kill takes them
}

const reaperScript = `while read -r line; do groups=$line; done; [ -z "$groups" ] || kill -s KILL -- $groups`

// theReaper serves the whole process.
var theReaper reaper

// watch adds a group to the list, until forget is called.
func (r *reaper) watch(leader int) (forget func()) {
	group := strconv.Itoa(-leader)
	r.update(func() { r.groups = append(r.groups, group) })
	return func() {
		r.update(func() { r.groups = slices.DeleteFunc(r.groups, func(g string) bool { return g == group }) })
	}
}

func (r *reaper) update(change func()) {
	r.mu.Lock()
	defer r.mu.Unlock()
	change()
	if r.input == nil {
		r.input = startReaper()
	}
	_, _ = io.WriteString(r.input, strings.Join(r.groups, " ")+"\n") // games do not depend on it
}

// startReaper returns the shell's input. Where there is no shell, that discards everything.
func startReaper() io.Writer {
	shell := exec.Command("/bin/sh", "-c", reaperScript)
	shell.Dir = "/"
	shell.Env = []string{}
	shell.SysProcAttr = &syscall.SysProcAttr{Setpgid: true} // out of reach of what kills our group
	input, err := shell.StdinPipe()
	if err != nil || shell.Start() != nil {
		return io.Discard
	}
	return input
}
