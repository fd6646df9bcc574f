"""Write episodes or data in the formats of other tools."""
