"""Which network addresses a link may lead to. Nothing here makes a connection."""

from ipaddress import IPv6Address, ip_address, ip_network

# All public IPv6 is in the first range. The others in it carry an IPv4 address inside, or are for special uses.
_IPV6_UNICAST = ip_network("2000::/3")
_SPECIAL = [
    ip_network(network) for network in ("2001::/23", "2002::/16", "3fff::/20", "192.0.0.0/24", "192.88.99.0/24")
]


def is_public(address: str) -> bool:
    ip = ip_address(address)
    if isinstance(ip, IPv6Address) and ip not in _IPV6_UNICAST:
        return False
    return ip.is_global and not ip.is_multicast and not any(ip in network for network in _SPECIAL)
