package main

import (
	"testing"

	"golang.org/x/sys/windows"
)

func (p puppet) testNoProcessLeft(t *testing.T) {
	b := newBench(t, p.attacks("spawn@hello", "linger", "exit@move:10"))
	b.ask("run", "--workers", "2").want(t, 0, "forfeit_crash")
	for pid := range b.processes(t) {
		handle, err := windows.OpenProcess(windows.SYNCHRONIZE, false, uint32(pid))
		if err != nil {
			continue // it is gone
		}
		if event, _ := windows.WaitForSingleObject(handle, 10_000); event != windows.WAIT_OBJECT_0 {
			t.Errorf("process %d is still running", pid)
		}
		_ = windows.CloseHandle(handle)
	}
}
