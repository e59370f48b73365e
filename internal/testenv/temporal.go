package testenv

import (
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"
)

// Temporal starts an empty Temporal dev server on loopback, which lasts until the test ends.
func Temporal(t testing.TB) (address string) {
	t.Helper()
	free := freeAddress(t)
	output, err := os.Create(filepath.Join(t.TempDir(), "temporal.log"))
	Check(t, err)
	defer output.Close()

	server := exec.Command(Tool(t, "temporal"), "server", "start-dev", "--headless",
		"--ip", free.IP.String(), "--port", strconv.Itoa(free.Port),
		// The version check would reach outside the machine.
		"--dynamic-config-value", "frontend.enableServerVersionCheck=false")
	server.Stdout = output
	server.Stderr = output
	// A test that times out runs no cleanup.
	server.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	Check(t, server.Start())
	exited := make(chan struct{})
	go func() {
		_ = server.Wait() // It ends by being killed, or its output says why.
		close(exited)
	}()
	t.Cleanup(func() {
		_ = server.Process.Kill() // It may have exited.
		<-exited
	})

	// The server prints its address once it is ready.
	for !strings.Contains(Read(t, output.Name()), "Server:") {
		select {
		case <-exited:
			t.Fatalf("the Temporal server exited:\n%s", Read(t, output.Name()))
		case <-time.After(50 * time.Millisecond):
		}
	}
	return free.String()
}

// freeAddress returns an address on loopback that nothing listens on.
func freeAddress(t testing.TB) *net.TCPAddr {
	t.Helper()
	listener, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	Check(t, err)
	address := listener.Addr().(*net.TCPAddr)
	Check(t, listener.Close())
	return address
}
