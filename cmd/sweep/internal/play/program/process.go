package program

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"sync"
	"time"

	"sweep/cmd/sweep/internal/model/experiment"
)

// grace is how long a process gets to exit by itself, and its last output to arrive.
const grace = 500 * time.Millisecond

// A process is one run of a command, with whatever children it starts.
type process struct {
	stdin, stdout *os.File
	lines         *bufio.Scanner
	unfinished    []byte // what came after the last newline, once output has ended
	stderr        tail

	// kill ends the whole group, and any read or write in progress.
	kill func()
	// watchdog calls kill, since pipes on Windows have no deadlines.
	watchdog *watchdog
	// left is what the latest exchange left of its limit.
	left time.Duration

	// ended is closed once the group is dead, and stderr and status are final.
	ended     chan struct{}
	status    string
	succeeded bool
}

// startProcess starts cmd in a group of its own, which is killed when ctx ends or
// its leader exits. The caller must call stop.
func startProcess(ctx context.Context, cmd *exec.Cmd, env experiment.Env, log io.Writer) (*process, error) {
	theirIn, stdin, errIn := os.Pipe()
	stdout, theirOut, errOut := os.Pipe()
	stderr, theirErr, errErr := os.Pipe()
	defer closeAll(theirIn, theirOut, theirErr)
	var killGroup func()
	err := errors.Join(errIn, errOut, errErr)
	if err == nil {
		cmd.Stdin, cmd.Stdout, cmd.Stderr = theirIn, theirOut, theirErr
		killGroup, err = startGroup(cmd)
	}
	if err != nil {
		closeAll(stdin, stdout, stderr)
		return nil, err
	}
	// Only once, since the number of a dead group may be given to another.
	killGroup = sync.OnceFunc(killGroup)

	p := &process{stdin: stdin, stdout: stdout, lines: bufio.NewScanner(stdout), ended: make(chan struct{})}
	p.lines.Buffer(nil, maxLine+len("\r\n"))
	p.lines.Split(p.splitLine)
	p.kill = func() {
		killGroup()
		closeAll(stdin, stdout)
	}
	p.watchdog = newWatchdog(p.kill)

	drained := make(chan struct{})
	go func() {
		defer close(drained)
		copyHidden(env, io.MultiWriter(&p.stderr, log), stderr)
	}()
	forget := context.AfterFunc(ctx, p.kill)
	go func() {
		defer close(p.ended)
		defer forget()
		_ = cmd.Wait() // the status is in ProcessState
		p.status, p.succeeded = cmd.ProcessState.String(), cmd.ProcessState.Success()
		killGroup()
		select {
		case <-drained:
		case <-time.After(grace): // a child that left the group holds the pipes
			p.kill()
		}
		closeAll(stderr)
		<-drained
	}()
	return p, nil
}

func closeAll(files ...*os.File) {
	for _, f := range files {
		_ = f.Close() // it may be nil, or closed already
	}
}

// splitLine yields only whole lines, so that dying in the middle of one is a
// crash and not a malformed answer.
func (p *process) splitLine(data []byte, atEOF bool) (int, []byte, error) {
	if i := bytes.IndexByte(data, '\n'); i >= 0 {
		return i + 1, data[:i], nil
	}
	if atEOF {
		p.unfinished = data
	}
	return 0, nil, nil
}

// trimLine drops a line's outer spaces, and the byte-order mark with which some languages
// start their output.
func trimLine(line []byte) []byte {
	return bytes.TrimSpace(bytes.TrimPrefix(line, []byte("\ufeff")))
}

var errLate = errors.New("out of time")

// exchange sends a line, unless it is nil, and returns the next that is not
// blank, valid until the next call. After an error the process is of no more use.
func (p *process) exchange(send []byte, limit time.Duration) (line []byte, err error) {
	if limit <= 0 {
		return nil, errLate
	}
	p.watchdog.start(limit)
	if send != nil {
		// If this fails, what the process wrote before it went says why.
		_, _ = p.stdin.Write(append(send, '\n'))
	}
	for len(line) == 0 && p.lines.Scan() {
		line = trimLine(p.lines.Bytes())
	}
	var inTime bool
	p.left, inTime = p.watchdog.stop()
	switch {
	case !inTime:
		return nil, errLate
	case len(line) > 0:
		return line, nil
	case errors.Is(p.lines.Err(), bufio.ErrTooLong):
		return nil, bufio.ErrTooLong
	}
	return nil, io.EOF
}

// stop closes the process's input, kills it unless it exits within patience, and
// waits until it is gone. It reports whether it exited by itself.
func (p *process) stop(patience time.Duration) (exited bool) {
	if patience > 0 {
		closeAll(p.stdin)
		select {
		case <-p.ended:
			exited = true
		case <-time.After(patience):
		}
	}
	p.kill()
	<-p.ended
	return exited
}
