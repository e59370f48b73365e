import LeanDiff
open LeanDiff

namespace UrlUnsplit.Right

def usesNetloc : List String :=
  ["ftp", "http", "gopher", "nntp", "telnet", "imap", "wais", "file", "mms", "https", "shttp", "snews", "prospero",
   "rtsp", "rtsps", "rtspu", "rsync", "svn", "svn+ssh", "sftp", "nfs", "git", "git+ssh", "ws", "wss",
   "itms-services"]

/-- From `urlunsplit` in `Lib/urllib/parse.py`. -/
@[model "urllib.parse.urlunsplit" (examples := ["('git+ssh', '', '/a', '', ''),", "('itms-services', '', '/a', '', ''),", "('', '', '//a', '', ''),"])]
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

end UrlUnsplit.Right
