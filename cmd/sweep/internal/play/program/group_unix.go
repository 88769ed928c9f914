//go:build unix

package program

import (
	"os/exec"
	"syscall"
)

// startGroup starts cmd as the leader of a process group. That also keeps the
// terminal's Ctrl-C from reaching it, where it would look like a crash.
func startGroup(cmd *exec.Cmd) (kill func(), err error) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	forget := theReaper.watch(cmd.Process.Pid)
	return func() {
		// Either may be gone already, and the leader may have left its group.
		_ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL)
		_ = cmd.Process.Kill()
		forget()
	}, nil
}
