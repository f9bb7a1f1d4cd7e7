package dump

import (
	"bytes"
	"cmp"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/dsh-retake/dsh-retake/host/appendlog"
	"github.com/dsh-retake/dsh-retake/host/worded"
	"github.com/dsh-retake/dsh-retake/shared/api"
	"github.com/dsh-retake/dsh-retake/shared/text"
)

// experimentsFile holds what was asked again about a session's calls. Readers of format 1 pass it by.
const experimentsFile = "experiments.jsonl"

// ErrDeleted reports that the user has deleted the dump that something was to be added to.
var ErrDeleted = worded.New(text.DumpWasDeleted)

// Experiment is a series of model calls about one stored call.
type Experiment struct {
	ID      string
	At      time.Time
	Seq     int // of the call that it is about
	Plan    api.ExperimentPlan
	Runs    []Run
	Outcome *api.ExperimentOutcome // nil while it runs, and if its host died
}

// Run is one model call of an experiment.
type Run struct {
	At       time.Time
	Control  bool      // it was asked without the edit
	Response *Response // nil if no end is recorded
}

// experimentLine is one event of an experiment. It has a plan, or a run, or a run and its response, or an outcome.
type experimentLine struct {
	Experiment string                 `json:"experiment"`
	At         time.Time              `json:"at"`
	Seq        int                    `json:"seq,omitempty"`
	Plan       *api.ExperimentPlan    `json:"plan,omitempty"`
	Run        int                    `json:"run,omitempty"` // from 1
	Control    bool                   `json:"control,omitempty"`
	Response   *runResponse           `json:"response,omitempty"`
	Outcome    *api.ExperimentOutcome `json:"outcome,omitempty"`
}

type runResponse struct {
	Reason      json.RawMessage `json:"reason"`
	Usage       json.RawMessage `json:"usage,omitempty"`
	Blocks      json.RawMessage `json:"blocks"`
	Interrupted bool            `json:"interrupted,omitempty"`
}

// ExperimentLog stores one experiment as it goes. It outlives the Dump that it came from.
type ExperimentLog struct {
	Experiment // as far as it has come
	dir        string
}

// BeginExperiment stores the plan of an experiment about a call.
func (d *Dump) BeginExperiment(call *Call, plan api.ExperimentPlan, at time.Time) (*ExperimentLog, error) {
	log := &ExperimentLog{Experiment{ID: rand.Text(), At: at, Seq: call.Seq, Plan: plan}, d.index.dir}
	return log, log.append(experimentLine{At: at, Seq: call.Seq, Plan: &plan})
}

// BeginRun is for a call that is about to be made, so that it is counted even if the host dies during it.
func (l *ExperimentLog) BeginRun(at time.Time, control bool) error {
	err := l.append(experimentLine{At: at, Run: len(l.Runs) + 1, Control: control})
	if err == nil {
		l.Runs = append(l.Runs, Run{At: at, Control: control})
	}
	return err
}

// EndRun stores the response to the newest run.
func (l *ExperimentLog) EndRun(response *Response) error {
	l.Runs[len(l.Runs)-1].Response = response
	stored := &runResponse{[]byte(response.Reason), []byte(response.Usage), []byte(response.Blocks), response.Interrupted}
	return l.append(experimentLine{At: response.At, Run: len(l.Runs), Response: stored})
}

// End stores how the experiment ended.
func (l *ExperimentLog) End(outcome api.ExperimentOutcome, at time.Time) error {
	l.Outcome = &outcome
	return l.append(experimentLine{At: at, Outcome: &outcome})
}

// append adds a line, unless what it is about is gone: a deleted dump must not come back as a stray answer.
func (l *ExperimentLog) append(line experimentLine) error {
	line.Experiment = l.ID
	text, err := json.Marshal(line)
	if err != nil {
		return err
	}
	isFirstLine := line.Plan != nil
	if isFirstLine && !IsSessionFolder(l.dir) || !isFirstLine && isMissing(filepath.Join(l.dir, experimentsFile)) {
		return ErrDeleted
	}
	unlock, err := appendlog.Lock(filepath.Join(l.dir, lockFile))
	if err != nil {
		return err
	}
	defer unlock()
	return appendlog.Append(filepath.Join(l.dir, experimentsFile), append(text, '\n'), false)
}

// ExperimentsRevision changes whenever ReadExperiments may. It is "" while there are none.
func (d *Dump) ExperimentsRevision() string {
	info, err := os.Stat(filepath.Join(d.index.dir, experimentsFile))
	if err != nil {
		return ""
	}
	return fmt.Sprintf("x%x-%x", info.Size(), info.ModTime().UnixNano())
}

// ReadExperiments reads a session's experiments, oldest first. A line that cannot be read costs only its own event.
func (d *Dump) ReadExperiments() ([]*Experiment, error) {
	text, err := os.ReadFile(filepath.Join(d.index.dir, experimentsFile))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	var experiments []*Experiment
	byID := map[string]*Experiment{}
	for raw := range bytes.Lines(bytes.TrimPrefix(text, []byte("\uFEFF"))) {
		var line experimentLine
		if json.Unmarshal(raw, &line) != nil {
			continue
		}
		if line.Plan != nil {
			byID[line.Experiment] = &Experiment{ID: line.Experiment, At: line.At, Seq: line.Seq, Plan: *line.Plan}
			experiments = append(experiments, byID[line.Experiment])
		} else if x := byID[line.Experiment]; x != nil {
			x.take(&line)
		}
	}
	return experiments, nil
}

func (x *Experiment) take(line *experimentLine) {
	if line.Outcome != nil {
		x.Outcome = line.Outcome
	}
	if line.Run < 1 || line.Run > api.MostCalls {
		return
	}
	for len(x.Runs) < line.Run { // a run whose lines are lost keeps its place, since evidence refers to it
		x.Runs = append(x.Runs, Run{At: line.At, Control: line.Control})
	}
	if stored := line.Response; stored != nil {
		x.Runs[line.Run-1].Response = &Response{
			At: line.At, Ms: -1, Interrupted: stored.Interrupted, Usage: string(stored.Usage),
			Reason: cmp.Or(string(stored.Reason), "null"), Blocks: cmp.Or(string(stored.Blocks), "[]"),
		}
	}
}
