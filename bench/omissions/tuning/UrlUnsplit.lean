import LeanDiff
open LeanDiff

namespace UrlUnsplit.Copy1

def usesNetloc : List String :=
  ["ftp", "http", "gopher", "nntp", "telnet", "imap", "wais", "file", "mms", "https", "shttp", "snews", "prospero",
   "rtsp", "rtsps", "rtspu", "rsync", "svn", "svn+ssh", "sftp", "nfs", "git", "ws", "wss",
   "itms-services"]

/-- From `urlunsplit` in `Lib/urllib/parse.py`. -/
@[model "urllib.parse.urlunsplit"]
def unsplit (parts : String × String × String × String × String) : String := Id.run do
  let (scheme, netloc, path, query, fragment) := parts
  let rooted := path == "" || path.startsWith "/"
  let mut url := path
  if netloc != "" || (usesNetloc.contains scheme && rooted) then
    url := "//" ++ netloc ++ (if rooted then path else "/" ++ path)
  else if path.startsWith "//" then url := "//" ++ path
  if scheme != "" then url := scheme ++ ":" ++ url
  if query != "" then url := url ++ "?" ++ query
  if fragment != "" then url := url ++ "#" ++ fragment
  return url

end UrlUnsplit.Copy1

namespace UrlUnsplit.Copy2

def usesNetloc : List String :=
  ["ftp", "http", "gopher", "nntp", "telnet", "imap", "wais", "file", "mms", "https", "shttp", "snews", "prospero",
   "rtsp", "rtsps", "rtspu", "rsync", "svn", "svn+ssh", "sftp", "nfs", "git", "git+ssh", "ws", "wss"]

/-- From `urlunsplit` in `Lib/urllib/parse.py`. -/
@[model "urllib.parse.urlunsplit"]
def unsplit (parts : String × String × String × String × String) : String := Id.run do
  let (scheme, netloc, path, query, fragment) := parts
  let rooted := path == "" || path.startsWith "/"
  let mut url := path
  if netloc != "" || (usesNetloc.contains scheme && rooted) then
    url := "//" ++ netloc ++ (if rooted then path else "/" ++ path)
  else if path.startsWith "//" then url := "//" ++ path
  if scheme != "" then url := scheme ++ ":" ++ url
  if query != "" then url := url ++ "?" ++ query
  if fragment != "" then url := url ++ "#" ++ fragment
  return url

end UrlUnsplit.Copy2
