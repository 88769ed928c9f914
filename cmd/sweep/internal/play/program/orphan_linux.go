package program

import "syscall"

// dieWithParent covers kill -9, which leaves this process no time to clean up.
func dieWithParent(attr *syscall.SysProcAttr) { attr.Pdeathsig = syscall.SIGKILL }
