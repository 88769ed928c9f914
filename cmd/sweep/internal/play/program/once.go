package program

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"

	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/sim"
)

const maxShown = 1 << 20 // bytes of a game's output in a replay

// A Once is a game whose command is run once for each game, set up for one cell.
type Once struct {
	// Metrics holds the last game's metrics.
	Metrics []int64
	// Story, if set, holds the facts and events of the last game.
	Story *sim.Story

	program *Program
	game    *experiment.ExternalGame
	seated  sim.Sides
	call    *Call
}

// NewOnce takes a seat for each side.
func NewOnce(p *Program, game *experiment.ExternalGame, settings sim.Values, seats []Seat) (*Once, error) {
	call, err := NewCall(game, settings, seats)
	if err != nil {
		return nil, err
	}
	return &Once{Metrics: make([]int64, len(game.Info.Metrics)), program: p, game: game, seated: seatedSides(seats), call: call}, nil
}

// An output is what matters of all that a game printed.
type output struct {
	result     printed // nil if there is none
	resultLine []byte
	lastLine   []byte
	shown      []byte // the start of it all, if it is wanted
}

// Play runs the command. Its output is the one frame, for record unless that is nil.
func (o *Once) Play(deal sim.Deal, record func(sim.Frame)) (sim.Result, error) {
	p, command := o.program, o.call.Words(deal)
	if err := p.launch(command); err != nil {
		return sim.Result{}, err
	}
	out, err := o.listen(record != nil)
	var result sim.Result
	if err == nil {
		result, err = o.readResult(out)
	}
	p.Kill()
	if record != nil {
		record(outputFrame(command, out))
	}
	if fault, ok := errors.AsType[*Fault](err); ok {
		// Exiting is the only way that such a program has to refuse its settings.
		fault.Refused = fault.Cause != experiment.ByTimeout
		fault.Ran = words.Shell(command...)
	}
	if err == nil && p.Watch != nil {
		p.Watch(fmt.Append(nil, result, o.Metrics))
	}
	return result, err
}

// listen reads the output until the process ends, and fails unless it ends well.
func (o *Once) listen(show bool) (*output, error) {
	p, out := o.program, &output{}
	running := p.process
	closeAll(running.stdin)
	line, err := running.exchange(nil, p.Command.Timeout)
	for err == nil {
		out.add(line, &o.game.Info, show)
		line, err = running.exchange(nil, running.left)
	}
	if errors.Is(err, bufio.ErrTooLong) {
		return out, p.fail(experiment.ByMalformed, "printed a line of more than %d MiB", maxLine>>20)
	}
	if !errors.Is(err, io.EOF) || !running.stop(max(running.left, grace)) {
		return out, p.fail(experiment.ByTimeout, "did not end within %v; if a game can take longer, raise timeout", p.Command.Timeout)
	}
	if last := bytes.TrimSpace(bytes.TrimPrefix(running.unfinished, []byte("\ufeff"))); len(last) > 0 {
		out.add(last, &o.game.Info, show)
	}
	if !running.succeeded {
		return out, p.fail(experiment.ByCrash, "failed (%s)", running.status)
	}
	return out, nil
}

// terminalCode matches what colours text or clears a line.
var terminalCode = regexp.MustCompile(`\x1b\[[0-9;?]*[A-Za-z]`)

func (out *output) add(line []byte, info *sim.Info, show bool) {
	line = bytes.TrimSpace(terminalCode.ReplaceAll(line, nil))
	// A progress bar is drawn over and over on one line.
	line = bytes.TrimSpace(line[bytes.LastIndexByte(line, '\r')+1:])
	out.lastLine = append(out.lastLine[:0], line...)
	if fields := parsePrinted(line); fields.isResult(info) {
		out.result, out.resultLine = fields, append(out.resultLine[:0], line...)
	}
	if show && len(out.shown) < maxShown {
		out.shown = append(append(out.shown, line...), '\n')
	}
}

func (o *Once) readResult(out *output) (sim.Result, error) {
	p, info := o.program, &o.game.Info
	if out.result == nil {
		example := "winner=" + info.Sides[0].Name
		if info.NoWinners {
			example = info.Metrics[0].Name + "=1"
		}
		ending := "it printed nothing"
		if out.lastLine != nil {
			ending = "its last line was " + p.quote(out.lastLine)
		}
		return sim.Result{}, p.fail(experiment.ByMalformed, "gave no result, which is a line of standard output with only pairs such as %s, or a JSON object; %s", example, ending)
	}
	result, err := out.result.read(o.game, o.seated, o.Metrics)
	if err == nil && o.Story != nil {
		err = out.result.story(info).read(info, o.Story)
	}
	if err != nil {
		return sim.Result{}, p.fail(experiment.ByMalformed, "printed %s, %v", p.quote(out.resultLine), err)
	}
	if end := out.result.text("end"); end != "" && !slices.Contains(info.Ends, end) && info.MetricIndex("end") < 0 {
		p.UnlistedEnd = fmt.Sprintf("%.100s", end)
	}
	return result, nil
}

func outputFrame(command []string, out *output) sim.Frame {
	picture := sim.Picture{Caption: words.Shell(command...), Text: string(bytes.ToValidUTF8(out.shown, []byte("?")))}
	if len(out.shown) >= maxShown {
		picture.Text += "... and any further output is left out."
	}
	return sim.Frame{
		Event: struct {
			Event   string   `json:"event"`
			Command []string `json:"command"`
			Output  string   `json:"output"`
		}{"run", command, picture.Text},
		Show: func(int) sim.Picture { return picture },
	}
}
