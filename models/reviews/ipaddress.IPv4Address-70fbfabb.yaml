version: 1
function: ipaddress.IPv4Address
model: Models.Ipv4.address
verdict: accepted
reviewer: review-model-3
model_labelled: true
reason: Follows IPv4Address.__init__, _check_int_address, _check_packed_address, _ip_int_from_string and _parse_octet of 3.15.1 branch by branch, for int, bytes and str under the default limit of 4,300 digits; messages that quote text outside ASCII go unchecked, but not their class. The statements fix what is accepted, its value and the class of each error. ipaddress.rst promises the three forms and AddressValueError for anything else, so the refutation by a huge integer is real.
answers:
  mirror: "yes"
  property: "yes"
  settled: "yes"
at: 2026-12-26T21:45:25.687197084Z
audit: pass
covers: 51f7adafa7a2bc42
authors:
  - Leandiff maintainers <maintainers@users.noreply.leandiff.example>
