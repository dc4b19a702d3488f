package cli

import (
	"context"
	"errors"
	"strings"
	"testing"

	"github.com/spf13/cobra"

	"github.com/oclsim/oclsim/internal/device"
	"github.com/oclsim/oclsim/internal/report"
	"github.com/oclsim/oclsim/plugins"
)

// runThen runs a clean kernel to its end, and then lets a test disturb the run.
func runThen(t *testing.T, disturb func(stop context.CancelCauseFunc, found *report.Collector) error) (status int, stderr string) {
	var out, log strings.Builder
	a := &app{stdout: &out, stderr: &log}
	var f runFlags
	ctx, stop := context.WithCancelCause(t.Context())
	defer stop(nil)
	execute := func(ctx context.Context, job workload, options device.Options, found *report.Collector) (bool, error) {
		finished, err := job.Execute(ctx, options, found)
		return finished, errors.Join(err, disturb(stop, found))
	}
	cmd := &cobra.Command{
		SilenceErrors: true, SilenceUsage: true,
		RunE: func(_ *cobra.Command, files []string) error {
			return a.runWith(ctx, &f, operands{files: files}, execute)
		},
	}
	f.register(cmd)
	status = a.status(cmd, strings.Fields("testdata/kernels.ll -k saxpy --global 4 -a zeros:4 -a zeros:4 -a 1 --print y"))
	if out.Len() > 0 {
		t.Errorf("the run printed its buffers:\n%s", &out)
	}
	return status, log.String()
}

func TestLateStopIsNotClean(t *testing.T) {
	status, stderr := runThen(t, func(stop context.CancelCauseFunc, _ *report.Collector) error {
		stop(errors.New("interrupted"))
		return nil
	})
	if status != 2 || !strings.HasPrefix(stderr, "oclsim: partial run") || !strings.HasSuffix(stderr, "; interrupted\n") {
		t.Errorf("status %d, with %s", status, stderr)
	}
}

func TestFailureKeepsFindings(t *testing.T) {
	status, stderr := runThen(t, func(_ context.CancelCauseFunc, found *report.Collector) error {
		found.Add(plugins.Finding{Kind: plugins.Trap, Message: "found before"})
		return errors.New("out of memory")
	})
	if status != 2 || !strings.Contains(stderr, "found before [trap]") || !strings.HasSuffix(stderr, "oclsim: out of memory\n") {
		t.Errorf("status %d, with %s", status, stderr)
	}
}
