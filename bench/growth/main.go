// Growth runs the adrvet on the PATH with each kind of input at two sizes, one
// ten times the other. It fails if the larger costs more than 12 times as much,
// or more than the input's own limit.
package main

import (
	"bytes"
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"
)

const (
	factor    = 10
	mostRatio = 12
)

var (
	runs = flag.Int("runs", 7, "how many times to run each size")
	only = flag.String("only", "", "measure the inputs whose names match this `pattern`")
)

func main() {
	log.SetFlags(0)
	flag.Parse()
	chosen, err := regexp.Compile(*only)
	if err != nil || flag.NArg() != 1 || *runs < 1 {
		log.Fatal("usage: growth [-runs N] [-only PATTERN] FOLDER")
	}
	var faults []string
	for _, in := range inputs {
		if !chosen.MatchString(in.name) {
			continue
		}
		small := prepare(flag.Arg(0), in, in.size)
		large := prepare(flag.Arg(0), in, in.size*factor)
		for range *runs {
			small.run()
			large.run()
		}
		ratio := large.median() / small.median()
		fmt.Printf("%-20s %6d: %5.0f ms  %6d: %6.0f ms  %5.1f x\n",
			in.name, in.size, small.median(), in.size*factor, large.median(), ratio)
		if ratio > mostRatio {
			faults = append(faults, fmt.Sprintf("%s: %d times the input cost over %d times as much", in.name, factor, mostRatio))
		}
		if in.most > 0 && large.median() > float64(in.most.Milliseconds()) {
			faults = append(faults, fmt.Sprintf("%s: the larger took over %s", in.name, in.most))
		}
	}
	if faults != nil {
		log.Fatal(strings.Join(faults, "\n"))
	}
}

// A trial is one input at one size.
type trial struct {
	dir  string
	args []string
	ms   []float64 // the CPU time of each run, which other work disturbs less than the wall time
}

// prepare writes a repository in a new folder below parent.
func prepare(parent string, in input, size int) *trial {
	files := repository{}
	t := &trial{dir: filepath.Join(parent, fmt.Sprint(in.name, "-", size)), args: in.build(files, size)}
	for name, text := range files {
		name = filepath.Join(t.dir, name)
		must(os.MkdirAll(filepath.Dir(name), 0o777))
		must(os.WriteFile(name, []byte(text), 0o666))
	}
	t.git("init", "-q", "-b", "main")
	if in.changes == "" {
		return t
	}
	t.git("add", ".")
	t.git("-c", "gc.auto=0", "-c", "maintenance.auto=false", "-c", "user.name=bench", "-c", "user.email=bench@example.com",
		"commit", "-q", "-m", "generated")
	for name, text := range files {
		if strings.HasSuffix(name, in.changes) {
			must(os.WriteFile(filepath.Join(t.dir, name), []byte(text+"\n"), 0o666))
		}
	}
	return t
}

func (t *trial) git(args ...string) {
	must(exec.Command("git", append([]string{"-C", t.dir}, args...)...).Run())
}

func (t *trial) run() {
	var stderr bytes.Buffer
	cmd := exec.Command("adrvet", t.args...)
	cmd.Dir = t.dir
	cmd.Stdout = io.Discard
	cmd.Stderr = &stderr
	// It exits 1 for findings. Anything higher means that it did not do the work.
	if err := cmd.Run(); err != nil && cmd.ProcessState.ExitCode() != 1 {
		log.Fatalf("in %s: %v\n%s", t.dir, err, &stderr)
	}
	cpu := cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()
	t.ms = append(t.ms, float64(cpu)/float64(time.Millisecond))
}

func (t *trial) median() float64 { return slices.Sorted(slices.Values(t.ms))[len(t.ms)/2] }

func must(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
