//go:build !quick

package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"net/textproto"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/leandiff/leandiff/internal/testenv"
)

// installAndUnpack builds a copy of the sources with `make install` and `make dist`, and then removes that copy.
// It leaves a binary of each in a folder under $1.
const installAndUnpack = `mkdir "$1/clone"
tar -c --exclude-from=/dev/stdin . <<END | tar -x -C "$1/clone"
./.git
./.tools
./bin
./dist
END
cd "$1/clone"
GOBIN="$1/installed" make install dist
tar -xzf dist/*.tar.gz -C "$1"
cd ..
rm -r clone`

func TestBinariesNeedNoClone(t *testing.T) {
	t.Parallel()
	scratch := t.TempDir()
	command(t, repository, "sh", "-ec", installAndUnpack, "sh", scratch).exits(0)
	binaries := glob(t, scratch, "*", "leandiff")
	if len(binaries) != 2 {
		t.Fatalf("the binaries are %v", binaries)
	}
	for _, binary := range binaries {
		dir := filepath.Join(t.TempDir(), "my models")
		testenv.Check(t, os.Mkdir(dir, 0o755))
		command(t, dir, binary, "init").exits(0)
		command(t, dir, binary, "run").exits(0)
	}
}

func TestLongLakeAndTheLanguageServerAcceptAWorkspace(t *testing.T) {
	t.Parallel()
	first := filepath.Join(t.TempDir(), "my models")
	copied := filepath.Join(t.TempDir(), "a copy")
	leandiff(t, "", "init", first).exits(0)
	leandiff(t, first, "run").exits(0)
	command(t, first, "lake", "build").exits(0)
	testenv.Check(t, os.CopyFS(copied, os.DirFS(first)))
	testenv.Check(t, os.RemoveAll(first))
	command(t, copied, "lake", "build").exits(0)
	// The one message, from the line that is added, shows that the server got to the end.
	path := filepath.Join(copied, "Models", "Gcd.lean")
	expect(t, diagnostics(t, copied, path, testenv.Read(t, path)+"\n#eval gcd 4 6\n"), "len=1", "0.message=2")
}

// diagnostics returns what Lake's language server says of a file.
func diagnostics(t *testing.T, dir, path, text string) (last any) {
	server := startLanguageServer(t, dir)
	uri := (&url.URL{Scheme: "file", Path: path}).String()
	file := object{"uri": uri, "languageId": "lean4", "version": 1, "text": text}
	server.send(object{"id": "start", "method": "initialize", "params": object{"capabilities": object{}}})
	server.send(object{"method": "initialized", "params": object{}})
	server.send(object{"method": "textDocument/didOpen", "params": object{"textDocument": file}})
	server.send(object{
		"id": "done", "method": "textDocument/waitForDiagnostics", "params": object{"uri": uri, "version": 1},
	})
	// Only what comes before that request's answer counts: afterwards, the server withdraws what it said.
	for message := server.receive(); at(message, "id") != "done"; message = server.receive() {
		if at(message, "method") == "textDocument/publishDiagnostics" {
			last = at(message, "params.diagnostics")
		}
	}
	server.stop()
	return last
}

// languageServer is a running `lake serve`.
type languageServer struct {
	t        *testing.T
	cmd      *exec.Cmd
	requests io.Writer
	replies  *textproto.Reader
}

func startLanguageServer(t *testing.T, dir string) languageServer {
	cmd := exec.CommandContext(t.Context(), "lake", "serve")
	cmd.Dir = dir
	requests, err := cmd.StdinPipe()
	testenv.Check(t, err)
	replies, err := cmd.StdoutPipe()
	testenv.Check(t, err)
	testenv.Check(t, cmd.Start())
	return languageServer{t: t, cmd: cmd, requests: requests, replies: textproto.NewReader(bufio.NewReader(replies))}
}

func (s languageServer) send(message object) {
	message["jsonrpc"] = "2.0"
	body, err := json.Marshal(message)
	testenv.Check(s.t, err)
	_, err = fmt.Fprintf(s.requests, "Content-Length: %d\r\n\r\n%s", len(body), body)
	testenv.Check(s.t, err)
}

func (s languageServer) receive() (message any) {
	header, err := s.replies.ReadMIMEHeader()
	testenv.Check(s.t, err)
	size, err := strconv.ParseInt(header.Get("Content-Length"), 10, 64)
	testenv.Check(s.t, err)
	body, err := io.ReadAll(io.LimitReader(s.replies.R, size))
	testenv.Check(s.t, err)
	testenv.Check(s.t, json.Unmarshal(body, &message))
	return message
}

// stop ends the server as an editor does. It must exit with 0.
func (s languageServer) stop() {
	s.send(object{"id": "stop", "method": "shutdown"})
	for at(s.receive(), "id") != "stop" {
		continue
	}
	s.send(object{"method": "exit"})
	testenv.Check(s.t, s.cmd.Wait())
}
