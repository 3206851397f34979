//go:build unix

// Compare runs two shell commands in turn, so that a busy machine slows both
// alike, and prints the median time, CPU time and peak memory of each.
package main

import (
	"flag"
	"fmt"
	"io"
	"log"
	"os/exec"
	"runtime"
	"slices"
	"syscall"
	"time"
)

var runs = flag.Int("runs", 21, "how many times to run each, after one run to warm the caches")

func main() {
	log.SetFlags(0)
	flag.Parse()
	if flag.NArg() != 2 || *runs < 1 {
		log.Fatal("usage: compare [-runs N] COMMAND COMMAND")
	}
	first, second := &series{command: flag.Arg(0)}, &series{command: flag.Arg(1)}
	for range *runs + 1 {
		first.run()
		second.run()
	}
	for _, s := range []*series{first, second} {
		fmt.Printf("%8.0f ms %6.0f ms of CPU %6.0f MB  %s\n", median(s.ms), median(s.cpu), median(s.mb), s.command)
	}
	ratio := func(a, b []float64) float64 { return median(a) / median(b) }
	fmt.Printf("%8.2f  x %6.2f  x        %6.2f  x  the first against the second\n",
		ratio(first.ms, second.ms), ratio(first.cpu, second.cpu), ratio(first.mb, second.mb))
}

// A series is the time, CPU time and peak memory of each run of a command.
type series struct {
	command     string
	ms, cpu, mb []float64
}

func (s *series) run() {
	cmd := exec.Command("sh", "-c", s.command)
	cmd.Stdout = io.Discard // through a pipe, as an editor or a hook would read it
	start := time.Now()
	// A checker exits 1 for findings. Anything higher means that it did not do the work.
	if err := cmd.Run(); err != nil && cmd.ProcessState.ExitCode() != 1 {
		log.Fatalf("%s: %v", s.command, err)
	}
	s.ms = append(s.ms, time.Since(start).Seconds()*1000)
	s.cpu = append(s.cpu, (cmd.ProcessState.UserTime()+cmd.ProcessState.SystemTime()).Seconds()*1000)
	bytes := float64(cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)
	if runtime.GOOS != "darwin" {
		bytes *= 1024 // the others count in kilobytes
	}
	s.mb = append(s.mb, bytes/1e6)
}

// median leaves out the first run.
func median(values []float64) float64 {
	sorted := slices.Sorted(slices.Values(values[1:]))
	return sorted[len(sorted)/2]
}
