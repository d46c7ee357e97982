"""What stills and explorers share: a `scene`, its `layout` in pixels, and two painters of those."""
