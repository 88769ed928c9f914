package program

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"time"

	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/sheet"
	"sweep/cmd/sweep/internal/play/kit"
	"sweep/sim"
)

// A Program is a command that is kept running: it starts when it is first needed,
// and again after a fault. It is not safe for concurrent use.
//
// Its methods, and those of [Bot] and [Table], return a [*Fault], or the cause of
// the context's end.
type Program struct {
	// Command may be exchanged for one with the same Key.
	Command *experiment.Command
	// Sheets are those of the experiment, which must be the same for as long as it runs.
	Sheets []sheet.Handout
	Log    *Log
	// Watch, if set, is shown each decision of the program in one spelling.
	Watch func(decision []byte)
	// UnlistedEnd is the latest ending that a game which is run once printed, where
	// the file lists none and so it was not counted.
	UnlistedEnd string

	ctx     context.Context
	base    string
	role    Role
	process *process // nil unless running
	sent    header   // the latest message
	// description is a kit's answer to hello.
	description kit.Description
	// oneAtATime says that it has failed while it had several games in hand.
	oneAtATime bool
	// hasSlipped says that a kit has told of a fault in its rules before.
	hasSlipped bool
}

// NewProgram starts nothing. Its processes are killed when ctx ends. Base is the
// experiment file's folder.
func NewProgram(ctx context.Context, base string, c *experiment.Command, role Role) *Program {
	return &Program{Command: c, ctx: ctx, base: base, role: role}
}

// Start returns once the program is running and has answered hello. One that is run
// once for each game has nothing to start.
func (p *Program) Start() error {
	if p.process != nil || p.Command.Once || p.ctx.Err() != nil {
		return context.Cause(p.ctx)
	}
	p.sent = header{}
	words, message := p.Command.Words, helloMessage{header: p.next("hello"), Protocol: protocolVersion, Role: p.role}
	message.addSheets(p.Sheets)
	if k := kit.Named(p.Command.Kit); k != nil {
		words, message.Kit, message.Checks = k.Words(words), k.Text, k.Checks
	}
	if err := p.launch(words); err != nil {
		return err
	}
	var hello helloAnswer
	line, err := p.ask(experiment.CompactJSON(message), cmp.Or(p.Command.StartTimeout, experiment.DefaultStartTimeout), &hello)
	if err == nil && p.Command.Kit != "" && json.Unmarshal(line, &p.description) != nil {
		err = p.malformed(line, errors.New(`whose "policies" should be names, and its "effort" a whole number`))
	}
	if err == nil && hello.Protocol != nil && *hello.Protocol != protocolVersion {
		err = p.fail(experiment.ByMalformed, "speaks protocol %v, and this sweep speaks %d", *hello.Protocol, protocolVersion)
	}
	if fault, ok := errors.AsType[*Fault](err); ok {
		fault.Starting, fault.What = true, "it "+fault.What
	}
	return err
}

// launch starts a process with the arguments among these words.
func (p *Program) launch(words []string) error {
	path, err := Find(p.Command, p.base)
	if err == nil && runtime.GOOS == "windows" {
		err = checkBatchArguments(path, words[1:])
	}
	if err != nil {
		return &Fault{Command: p.Command, Starting: true, What: err.Error()}
	}
	cmd := exec.Command(path, words[1:]...)
	cmd.Dir = folderOf(p.Command, p.base)
	cmd.Env = slices.DeleteFunc(cmd.Environ(), isNATSSetting)
	if k := kit.Named(p.Command.Kit); k != nil {
		cmd.Env = append(cmd.Env, k.Env...)
	}
	cmd.Env = append(cmd.Env, p.Command.Env.Variables()...)
	p.process, err = startProcess(p.ctx, cmd, p.Command.Env, p.Log)
	if errors.Is(err, syscall.ENOEXEC) || errors.Is(err, fs.ErrNotExist) {
		err = fmt.Errorf("%w; a script needs its interpreter as the first word, or a #! line that names one", err)
	}
	if err != nil {
		return &Fault{Command: p.Command, Starting: true, What: p.Command.Env.Hide(err.Error())}
	}
	return nil
}

// Close ends the program's input, and kills it unless it then exits promptly,
// which it reports.
func (p *Program) Close() (exited bool) { return p.stop(grace) }

// Kill ends the program at once, if it is running.
func (p *Program) Kill() { p.stop(0) }

func (p *Program) stop(patience time.Duration) (exited bool) {
	running := p.process
	p.process = nil
	return running == nil || running.stop(patience)
}

// next numbers a message. Ids stay within 32 bits.
func (p *Program) next(messageType string) header {
	p.sent = header{ID: p.sent.ID%math.MaxInt32 + 1, Type: messageType}
	return p.sent
}

// ask sends a message, unless it is nil, and reads one answer to the latest. It
// returns the line, valid until the next call.
func (p *Program) ask(message []byte, limit time.Duration, into answer) ([]byte, error) {
	line, err := p.process.exchange(message, limit)
	switch {
	case errors.Is(err, errLate):
		return nil, p.late()
	case errors.Is(err, bufio.ErrTooLong):
		return nil, p.fail(experiment.ByMalformed, "answered %q with a line of more than %d MiB; end each answer with a newline", p.sent.Type, maxLine>>20)
	case err != nil:
		how := "closed its standard output"
		if p.process.stop(grace) {
			how = "exited (" + p.process.status + ")"
		}
		return nil, p.fail(experiment.ByCrash, "%s before it answered %q; it must go on answering until its input ends", how, p.sent.Type)
	}
	if err := decode(line, p.sent.ID, into); err != nil {
		return nil, p.malformed(line, err)
	}
	return line, p.reported(into.opened())
}

// reported returns the fault that an answer tells of, or nil.
func (p *Program) reported(e *envelope) (err error) {
	switch hide, isKit := p.Command.Env.Hide, p.Command.Kit != ""; {
	case isKit && e.Error != "":
		err = p.slip("refused its settings: %.1000s", hide(e.Error))
	case isKit && e.Fault != nil:
		err = p.slip("failed: %.1000s", hide(textOf(e.Fault)))
	case e.Error != "":
		err = p.fail(experiment.ByCrash, "answered %q with an error: %.1000s", p.sent.Type, hide(e.Error))
	}
	if fault, ok := errors.AsType[*Fault](err); ok {
		fault.Certain, fault.Refused = true, e.Error != ""
	}
	return err
}

// slip returns a fault that a kit found in its rules. The first ends the process, which brings
// the traceback. Our kits go on after later ones, since a start costs as much as many games.
func (p *Program) slip(format, text string) error {
	goesOn := p.hasSlipped && p.sent.Type != "hello" && kit.Named(p.Command.Kit) != nil
	p.hasSlipped = true
	if goesOn {
		return &Fault{Command: p.Command, Cause: experiment.ByCrash, What: fmt.Sprintf(format, text)}
	}
	return p.fail(experiment.ByCrash, format, text)
}

func (p *Program) late() error {
	limit, key := p.Command.Timeout, "move_timeout"
	switch {
	case p.sent.Type == "hello":
		limit, key = cmp.Or(p.Command.StartTimeout, experiment.DefaultStartTimeout), "start_timeout"
	case p.role == AsGame:
		key = "timeout"
	}
	advice := "flush standard output after each line, or raise " + key
	if kit.Named(p.Command.Kit) != nil {
		advice = "look for an endless loop in the rules, or raise " + key
	}
	if p.sent.Type == "start" || p.sent.Type == "end" {
		advice = `every message needs an answer, if only its "id"; ` + advice
	}
	if partial := bytes.TrimSpace(p.process.unfinished); len(partial) > 0 {
		advice = "it wrote " + p.quote(partial) + ", which needs a newline after it"
	}
	return p.fail(experiment.ByTimeout, "did not answer %q within %v; %s", p.sent.Type, limit, advice)
}

func (p *Program) malformed(line []byte, why error) error {
	err := p.fail(experiment.ByMalformed, "answered %q with %s, %v", p.sent.Type, p.quote(line), why)
	if fault, ok := errors.AsType[*Fault](err); ok {
		fault.Certain = errors.Is(why, errEarlierID)
	}
	return err
}

// quote hides secrets first, since a part of one may be all that fits.
func (p *Program) quote(line []byte) string { return quote([]byte(p.Command.Env.Hide(string(line)))) }

// fail kills the process, so that nothing more that it writes can be taken for an
// answer.
func (p *Program) fail(cause int, format string, args ...any) error {
	failed := p.process
	p.Kill()
	if p.ctx.Err() != nil {
		return context.Cause(p.ctx)
	}
	return &Fault{Command: p.Command, Cause: cause, What: p.Command.Env.Hide(fmt.Sprintf(format, args...)), Stderr: failed.stderr.String()}
}

func (p *Program) showResult(result sim.Result, metrics []int64) {
	if p.Watch != nil {
		p.Watch(fmt.Append(nil, result, metrics))
	}
}

func (p *Program) show(decision []byte) {
	if p.Watch != nil {
		p.Watch(canonical(decision))
	}
}

// isNATSSetting picks out the variables that no command gets, since its log goes
// in the run folder. On Windows a name has no case.
func isNATSSetting(variable string) bool {
	return strings.HasPrefix(strings.ToUpper(variable), "NATS_")
}
