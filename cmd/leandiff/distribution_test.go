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

func TestBinariesNeedNoClone(t *testing.T) {
	t.Parallel()
	scratch := t.TempDir()
	build := command(t, repository, "sh", "-ec", `mkdir "$1/clone"
tar -c --exclude-from=/dev/stdin . <<END | tar -x -C "$1/clone"
./.git
./.tools
./bin
./dist
END
cd "$1/clone"; GOBIN="$1/installed" make install dist; tar -xzf dist/*.tar.gz -C "$1"; cd ..; rm -r clone`, "sh", scratch)
	build.exits(0)
	binaries, _ := filepath.Glob(filepath.Join(scratch, "*", "leandiff"))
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
	first, copied := filepath.Join(t.TempDir(), "my models"), filepath.Join(t.TempDir(), "a copy")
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
	server := exec.CommandContext(t.Context(), "lake", "serve")
	server.Dir = dir
	requests, _ := server.StdinPipe()
	output, _ := server.StdoutPipe()
	testenv.Check(t, server.Start())
	send := func(message object) {
		message["jsonrpc"] = "2.0"
		body, _ := json.Marshal(message)
		_, err := fmt.Fprintf(requests, "Content-Length: %d\r\n\r\n%s", len(body), body)
		testenv.Check(t, err)
	}
	uri := (&url.URL{Scheme: "file", Path: path}).String()
	send(object{"id": "start", "method": "initialize", "params": object{"capabilities": object{}}})
	send(object{"method": "initialized", "params": object{}})
	send(object{"method": "textDocument/didOpen", "params": object{"textDocument": object{"uri": uri, "languageId": "lean4", "version": 1, "text": text}}})
	send(object{"id": "done", "method": "textDocument/waitForDiagnostics", "params": object{"uri": uri, "version": 1}})
	done := false // Afterwards, the server withdraws what it said.
	for replies := textproto.NewReader(bufio.NewReader(output)); ; {
		header, err := replies.ReadMIMEHeader()
		testenv.Check(t, err)
		size, _ := strconv.ParseInt(header.Get("Content-Length"), 10, 64)
		body, _ := io.ReadAll(io.LimitReader(replies.R, size))
		var message any
		testenv.Check(t, json.Unmarshal(body, &message))
		switch {
		case at(message, "method") == "textDocument/publishDiagnostics" && !done:
			last = at(message, "params.diagnostics")
		case at(message, "id") == "done":
			done = true
			send(object{"id": "stop", "method": "shutdown"})
		case at(message, "id") == "stop":
			send(object{"method": "exit"})
			testenv.Check(t, server.Wait())
			return last
		}
	}
}
