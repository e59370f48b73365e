package main

import (
	"context"
	"errors"
	"fmt"
	"net"
	"strconv"

	"github.com/leandiff/leandiff/internal/web"
	"github.com/leandiff/leandiff/internal/workspace"
	"github.com/spf13/cobra"
)

func (a *app) serveCommand() *cobra.Command {
	var port uint16
	var export string
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Show the ledger, the findings and the records in a browser",
		Args:  takes(cobra.NoArgs),
		Long: "Show the ledger, the findings and the records in a browser, until stopped. " +
			"It listens on 127.0.0.1 alone.",
	}
	cmd.Flags().Uint16Var(&port, "port", 7315, "listen on port `N`, or with 0 on any that is free")
	cmd.Flags().StringVar(&export, "export", "", "write the pages to `DIR` as static files, and end")
	cmd.RunE = a.inWorkspace(func(ctx context.Context, w *workspace.Workspace, _ []string) error {
		site := web.New(w, a.buildRequest(nil), a.pythons)
		if cmd.Flags().Changed("export") {
			if export == "" {
				return usageError(cmd, errors.New("--export needs a directory"))
			}
			pages, err := site.Export(ctx, export)
			if err == nil {
				a.document = object{"exported": export, "pages": pages}
				a.print.Linef("wrote %d pages to %s; open index.html there", pages, export)
			}
			return err
		}
		listener, err := net.Listen("tcp", net.JoinHostPort("127.0.0.1", strconv.Itoa(int(port))))
		if err != nil {
			return fmt.Errorf("%w\n  choose another with --port N", err)
		}
		url := "http://" + listener.Addr().String() + "/"
		a.document = object{"url": url}
		return site.Serve(ctx, listener, func() { a.print.Logf("serving %s; stop with Ctrl-C", url) })
	})
	return cmd
}
