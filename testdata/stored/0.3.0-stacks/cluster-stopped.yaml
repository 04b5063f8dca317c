---
apiVersion: v1
data:
  release: SDRzSUFBQUFBQUFDLyt4N2E1T2JTTkx1WCtId2JzUjhPRkliVUt1N3BZMzVJT2dXUWxhckxhVG1OcDZZS0twS1FLdTRMS0FMOHZpL242Z0NTZWpXdHVlc0oySmpYMGQ0UEVCVlpWWm0xcE5QSnVnTEg0RVE4MTEralYyK3dRZlJQT2E3WC9oNWtHYjVId2duSkM0dzRydThKRWgzVFZGcVN2Y3o0YTdidnV0S0R6ZWRoNGQ3cWZQUWN2Z0dUOENQalVlWTRKeU5aQmNaVElNa0QrS0k3L0paRHVBaXkwR1lkTGtVUndpblhPNWpEdm9nemZrR2Zad3ZNenB1bWVBMHd3Z2p2c0ZIY1k2emNodWN5R1dneURnZkV4TGZmSTc0cncyK25Oejl3b2M0Qndqa2dQNy8wYzVYT00xSytjS05lQ09jYWRYanNoQVF3b0VrNGVaeHloMjAvQ1hqY3B6bEdRY2l4SzBCV1RSelA0MlhuczgzZUpBRXhuN2hsVVJWSVRGYzhOMW9TVWlEejNHWUVNQTAvMjJ2ei83bWgvSEw3R2w2azIvb3RrdWxlU1FaZ1RiSTd6V2xiZHJtUm5TczV5VlMrNUUyRUR2YVlPeGo2OW5EcmN3YkVjZDNCd2FCUlR1Q29VR1FTcFpPSVhmbTA5dVAvTmZHQldGLytKaFFnOTdrQ1RuSXc2MHMxMVNkT0NGWk90TmU0S3I5d0RFM1d5M281WE5MK0doYjhub1U1cUlkR29VYkdnTFZCNWdQS3pmczU4NHM5cWkrU3RoZlE2V2RJbk5JWU5nbVNEVzJvNUNzUmkySHdHaWN1Tkx0M2VVOXJUMW9HU3Vrdm5wVVZxbUxzWFFVdVRPZnhPVzE4dkF2N2VuSnM2VU9uWk80b1ZGb0F6MjJyWWxubSswdGtvd0NGakpCb1ZIZ3FWdzRWbDkwckxHZ0RWQ0NWTThEbHI3VkJycnZGTGZleDZEVG1VK1NlMXdJbnFNYUlURGJSRk9HVzhjYVNvNmxCWm9pMHVlSmEvWWp0amZWMkNLbG5iblMySGVWVG9Dc2Nkc09PN2N2RWR1TFlKdVE2UTFNMFhja1k0TE1UZmFxZGpKZ2p0c3ZnZnppV0E2QlhrTGN5TDVUZ3A0M21zcjNPN3RORm9ZMk1aemhURFNtSTBXV21GMW1jZW5iY0VpQTJwZUEyUkZoSUhlWUg2Uk83cHI5cGZNWWY5U1VYcTROeG5HNVppKzMxN0duS1lJMzc5Ri9lNTVaOUJiMTlUWGxxYU9wNDhLMnhyRmpQWHZXVkg2WUsvSzlwaHB2UUgzd3RMQzkwZ2JJeDFNNWNRTzVCU3c5MWhSZGNLV2N1SUcySDJkTC9hVWJkZ1J0TUNTMk9ZNnBINXlwdkxBdDNiZkQvdGFaOXY3dlNOSUpDanFDWXcxellMWjlwSktWRzRpWkswRzZ6aTJ3SnQ3ek52UG1rL2QwOVgwM1JGdXRMM2h6R2lQU2hqaFd6M3ZlMnV2bmEzdDhGRHpVR3E3Y0VIcld0QmNPQTVuWWtrLzNWYmhTTzlJZWIxZElGZGNqaVN3ZDFiZ2RoYjdnbW11MnZtT09ZN2VRNzNIUk81eTF5K09wN1QxdG9CZTIxZk9HVXJVZkJYckdrekdkVlhzQ0ExMkE2c1FibWJZM3NucWxUeU41QmFNSmpSZHZaSHJlcUtYblVPbUYxTzdBbW55RW9lRTc5QXhiNCszcllMaXl3MWQ2Wm1JMDBOZTZaQWd2Z1h3UDFVNkJIdU9UOWNUT1NKSFhqalZNWEVtZk9lWjQ1WWI2OWlYb2JVYUtMQUJUSkc3TEVGNGw0ODJWMmd1NGpiMnhKWHpVQ25sSzd6dldjS3VwYmVLWUU4K2V5cmtyaWNTTkpoNVNIenhYTlh3WTNucEk5WDJreUw0MmtGZU9JaWV3a0NPWDJxVzQvZWlxSkhUTWNkdVdOb1RwT0JpUzE1YStna3pQY2VhWXhwcmRyOHNmaUlkemFMWVgxTjZLOSt1dmwzRnJnWlA4cGdEaEdXaVJzQTRvUURMV2lBRkh1VEFNKzB0SGV2V0dhbjhOakQwUVpacWlwNEFLZll3N21xb25kbXZpYVpHOTBZSmVNSkU2U3ljazBjenNyK20xWS9tK2E4bVpNMjIvdVpLd1FtOVBnYVlNTFdEcWtXTk5BcVo0SU9TalNlSkRsWmpVbU1Ec0xPbUdjZEZiMkphY0dLRlJRSWtlQXFZYms3MTdEcWdSUzUxeng5SjlSKzBMOW93ZWNIbHBteUkxYU9wWXNrQVArZzZZeTdtQ0I4ejJtenN3RmllZ3ZhQ2c2b1lzYUpkSTZRbWxqajBLbGt1M3BaY0hNbnBtZ0tRcGN1eVltM3dVamVOUmEwaWcxQkZoT0NZalMxNjVLbm5EczlnRGtrRmc3OFJaVVg0L21zckVEVmxBWDBrNE1VdXRnSHlIODVEVUtZQkVrZjJxUVgwNGtMZWpscjFSd2p4eHc4bWQ5cVFUcUc1VzJHUVIrOUUxRGNFMjZRYWYyT1lPR2FwYyt3ZU11THhveEdpOGRzelNjRkF5TXNjY0MyNUwyeGt5dHkzOURUeHRmRHMwTXJpTlM2UlFlaDdOb0MrQjNISmJ3OVN4Tk9wY3dUSEZ0YXYyQldkV2pWTkZndFErUTlJWHIwUVJUWkV6Mnh3U2Q3QnoxclgxS0NJZGRLc1Fpc0JRVE55d0wxRDc2YTJoYjB2RzVCSks3T2VvNDVVYjZUN05pakE2bGptYTdnUHlXTzd1cjBweTIwVDB1VUN6N3lqY3JHeXBuNDJrb1FoYkpIQmIzdDN6SlBicWM2NGdIc0dxOFViOVU4dDRubGtNQlJnWlJDTU03UkkzSkFJdys1bXVHcGx0a2ZwK2l2bUpITWRzUzNvMFhMbXorRmpuY2w4VWxVSmdvckZ0eVZQSHRJLzJmZmg3Mkw5amFpZE01UlJ3MnI1cnZsS2dZUXpoNVUyb3M3VTNWeExYcnRRbWJrU1p5YjgvM21sMnFIUmdoeE8yWkdLemVKUzNqcmtoTmtYbnQzM2MrVWdkeDdQZHVUakVuZzhIdllxMTZXenZPeUJCcXBGRGRlTWo5WFVmKzhmZ1Zkck1QVnVUeXV1djRlTzVqaGRqK1B2aWtRRXAyL3VVc2NZanYxVllzN1NsamVpb3I1NFdqUW1NSEFJRHpmdTRCMy9LRGpWdnlGaGlMMkJaVnRHOGw4ZmU3YlBTQyt6UWlHM0xTZHlXVWRDa0FGVERkd2Q2aktkYWNvSVRtK2VTdWVhaktXUE9CL0IvaXozMDl2U1JBZjVqN0wxS1JvRkM4dVpjQi82VGZTVmJTTThGdGVWZ1RGelZlRU5xcDlqWnRzS0VjMXNNS0V2UTl6NFlUZVcxMnhvS0wwSHZkc2VrS0I3WjFqQnlMSDJ5Zi9ib3JVOUIvaEp1MjVSeExaS1ZIVnpmdHgzMkJWdnlWdlg5VDNienZLdjdMeHlMTVp5aitMVWxuemdESTZOeHJyMzF2R2VsVjd4TWU0V214QUdORHhCMkF1TThQZysycS9aN2hyL0twWEY3bk5vaXRWK2cvaUVwemtKRE9zZkE2L0ZhL2hYMlp4U0dCdlBESmF3cHF3bUtoVHFCcmNuU1ZUdHZ0cmxlMlpHeHhlWndoUjhUeGxTTnNKOGgwOWlPV1B5ZXgzNnBrN0ZFQzZkd0plRUtyckZLZ3RpdElVSDlJWEhlempIeVJ6QVFVTVo3d0xvY21LaXdMWjBTTHhaRG82bVEwMnF4UnNqdU5IWElNT2dZNjk2TmpkMjZaR1N4U216S2NNMGFreEVaRWhRU2hxSGZUWHdrZitWSzJaMDJrQXRuS2ladU5CWnNjNU9OeW1zUnFxaXdUWjFVMTRVcmJUSTc3TCtCZGYxTTZvUVNSYXJUTG40T2NmdjljVlN2Y3VzY2d2bXB4TXM3VFJVVHAwVnQ5dnIvbllQcHVhZU0zSlJZaFpjeHZCL0lCVERiZ2hQMGdxRmxlMFByT1RpcjNHdlhUbXRJSE9yakVIcHpSZDRnc3lNdy9ER0U3NG1SQUlhZDFESGZpWTlCTFM3NkRMOFRXM3E5bXYvc2FMZ0NrckU4NG1zVTB3ODhLaTl4Y1hLblBjTDE4MlB2TXRZTmhyUUtKZlc5dXRMd1g1VDN3ZUtBZHpTWEliWGoyS2FZYWNydHBVN0dsY29talpjNXppN1JZMFdQM2RaWVlEWEtrVHVvK1kwdFRVODAxRm1CSnIwdVozVHIxbmh0bTJOUzQrZUpFOVJoWXJoQ2xrN2VvUndSRFY4azlkdWpzRTNRQUswZ016dGNncTFmTlhUcVI5Ui9OZnBWRVhrOWpUR29xRUg0MnJhR2xQcE1IZE9wcDZWOVk4U1Irb0pqSVI5UDE2VkxxMzI5QlBMQ01SMGZtUnVCUVozcXIyQ3JwQ1lzaEZ2bC9rYXNPVlBaYnlCMkxKWUdoNktyR25WNWdXMk9VMXJQdklaR2VQV29uVFN0NEM1dFg2QWFSOFg1SWJ3WnpGK3FtYTZGR0RCWlEyOExKZU05ZXJoMExKMVJjVHArRkdhM3NHZ25idEdSbmc4MTV0QU5VVUhwdFJLZWxCZjcvU0ZpQnlKTEo2Y2x6bDRQWVp6WjFuZzdxOUhMVWJDakYyZDJaWGF2cUFoYjg5UWZCM3JuQzJqUU8wcExVTzBMWUhDV091bHg5WkhxM1duS3cxbDZZblA2ZWh1cXIzZGFYeTRjMDBsdzd6UVZIdng5bXQ0cjZybURsVy9SZjBheGF2NWx6VU93TzNlWDU1YVU2NUxjYW0xa2lvRmphVlc4VFdwbmR0ODAraDRvVFhiK2ZnMDc0cTZwZWhsUzljSTJqUkNZR1d2bW9yZSs3dzdrMko0ZEtOcDA1Myt4UEZmdnhwQlhUNFhsK01PWkVydzk3WTJNek5tZm02cGtwckxVemhZcC9pSG1ycHhsVzFrYzB1bnVMRnJ2bGdZMVcrNTlmQ2c1OXY2djBzSHBlV2VsZ1B3RHphb2NaNmZOcW5mckFMV3orTWJoTEhNNTVUa01MSFNaT1dyYUUxbnRvWFphanFWVkc1SjlOMnl2a0ZyVy9Ic0hxRDV4VldFSkpXOEYxTTRLYkt2T2R1L0lhUVMyZEI5RytzU1ZOb25kV3R4cFQyM1dWV2NjNmlJdk9mQlpKelFveC8vNC9SdzJQdTQ3bUtKZjV2ZDhDNVMxTnpLZk0wMUJMVWN5QkUwUk43TkM4TFJBdjhlRkxNS0JUR0J3emJIaS9GVXdwc2FDUE9wR1I1dUo0OWVxVzMvdTFLbEcrUW9OdUxXbWlMZlgzcm9NeFdzTnJqVjJMeWZ2cW5QZXUvczBwVnhzdUxTdFlWdFQvTUkyMjR1SnVWa0R0ZitDVE1GN250bUpwZ3lYYm11U1Era2hoNUx4QmtORDBJNFROL1g3eWpVcW5sNEc1R2xDcUFQL3pESEhoV085MXhNekFpVWFDNURXcnNMaE9WSVpGOXZWL2RVKzVBZHQwQmZkMXJ2a29TNy84ZEJUNmIydlEzaTRYK09SWndmeEtzZThWbk5hOGhvZUo4TW54NUl6dDBWeXgyd0w3NE1admQ3MzhjNTdDR0gxck5Cb0luelFWQXE4T3V1YWo1WFRXbjFIeEdUcTR6cFl4MUI5MnAxYld1dG13Qno3bGJ6NnVNT3pYWTAzT0NZU21sTDJNcEZFQktEVTRpWTg2aGNkajYzelZVV21wR05CN2FJOWFrZmo5b0QzRjN1ZWxQejl1L3FkNVZyVnZZczEzYTZHOG9rdDVWdGtDcXZkZVNxVGdid0Y2bE14bmpuMG1UY2M2S3hPT0gwTGVibWZ5bXhldlJrN3dwTEZVZUl2eHdtdVNIelhYSi9IUjFBbmp1YzIvcEUrYk4wZU5kbUpHNDR6Wk9vbmJ6YjlCVERIZ3FZTUJkdUVGK3E1WVVsVWcrTytBZ3dSb2ZVcUpTSGEwVnRKN2FpR2MwemZSeUZaSWV0cVQreW45MlF2ckxNdGNWRC9hMnRjOGZueG0raFQwdmV0OC9XMHZqYm5FQWZmeE5mWmpuUmV4N0gzQ3BmdjZpWHV6aTZMaTNyTy8yYWhjM2dIVVkrZlMxOEFGRFMvdjU2UXJCTlN1OGZKeTcyanZvalV6dGFXK2hrcmhGcDJVU3RRVnpBa2Q2N1VGbXh6TTNFbFhVYVd2b0xTMkhkVm8vaCtRanQrczgwTk1YYjZoa1pZczlXVnZGTzlDYTU0bnE0YWExZnR0RjNUV0tLcU9EbktnelF2bW1UNUd0Sng1TTIybnM5OWVIaTJ3K2pjdHZ4cFBYZThuQkxWeTdHMHJqamU2cFNMNmlyWndzaFlNMXhkREVWSFJRVDF2cnU0cC9vWWJ0aVhiSk5RTEdkOVdtYUxDM0htbW4zQmx2em5NOHl2M2hFd3V6Q2kvWHVEWHdHeXhCbmYvY0s3MkFlcklGNm1mSmYzTVNDNVgvQU4zazNqQlk3NDdoeVFERGQ0R0lkSkhPRW9wMU8rMHVzb0IwR0UwK295amFOaDdPNkhsOTgxaFRqS3krZGVpbkVlUkI0VFFVak1OM2cvQVh3M1Q1ZTR3UWVSbCtJczArTmxqdmRMVkRmWmx6Ni9OL2dGVHZMOXN6RHdVbEIrWmxUZGlkMDNEUE5xYkJLalVtd1Nwem5mZlJBYWZBb2lGSWRUREZOOFdDYkZDUWtneVBpdTJPRFRJK2taVGxjQlBIenNsQU9xZS9tWlV3NVNEK2VmcXJYcDZ1czRYVkJUc01sZkczd0dmUnlDM1RkTDg0RFFYZENMMG5MendLT0dyeVNXTm1BQ3hLOE5QZ1JSTU1kWnpuZjVaclA1T2ZvZmJob3ZVNGk3M0JxN0g4NjU4dWZvOE1sVWwwdGlFc0RpdzByOEhDMkNDSFc1VHpGNkRMSjB5VjRkeTB2azRmeHp0UHVtcS9zNTRqakt3dG5pelZ1QVcvZkMzQVYzOUQ2SW9qaG5WczdZT0k3YkI4RU53a0YyRThRZjluT3ZEVmp0RlB2TWk1LzVhNk5ja09IbU45ZGlINUExVTd3S1RwWWt3TVhrdXBMbHZKb210WDN5bjZNc3daRE5EY0htTlFJckVCRGdFdHpsUkhvend3VERQRTZyMVVPUVEzOVVsOGR4SUVscWV2OEZEZjZDbnc4T0xtUDZtazkvbWlPelBBMGk3M0VuTUtkb1FSOUdjZDdNNG1aV2F2VnpOL2ZmR3JCL2kra1ZobFBQSVBuYlEyc3ZhcGMxNkJPV05uNytwdjVMUStvbm1ueGFadEsvUFlvdWo4cFRNSjhIOEowc2NBTDR4K0QrdzRibE9NcEJkdHRxc3FzdTl5RHNjc1dCUzlDNzlQN1BOUFovZTRiL0QvUXRTSktzUnVjZTk4VDZPMzE4WkRtUUpEZUxwWXZUQ09mNGtudlBCM3lmZTc5cHFmK2NVTHVJR3BXVG1qN0lmRHAySlhZN0xlSCs0VjVvZFc1ZE9FY3Q4RjZnL1JUV3lIRTd0WFpTNnZGQS81QmppZWN5LzVKVXR0Q1pPOWxpUG9hTGJCbCtLQ2tJbmR4cFA3UWVvTlFSNzhSVysvNE9JeUIxb05UcHVFQUFnb1JiTGhibklyNlRZQWZOd1VObi9uQjNmOXVhMzBrUDh3ZlFGdHQ0SjNKdjJWTHBxdmlzQzI5eUp6NHYvd1FoOEhDWC9kN2toc1FRa0EvdU1pdmNlTk1WejRaOVdoTHlpUlZRWFc2TVZ6aXRqOERScWx1L3BoSy9sQ0xscDBIUDBGNWU5UWJIeXVvdVY5WFJYK3NUWUJ5R0lFSm5pMlQrNlowbVBMM3o1L0VOanZ1Tis4ZGVLdmQvZnVWZ0NqSWZaOXp2M0o5L2NsODREUDJZTVVKdURRb3VpTGgxa1B2Y1B4aFYvTXovczN3T21SZTVGQVBvc3g4TTBlQ2hwNGY3dkJTRUZ2NkE4T3BEanRNd2lKaXJteVQyL3NuaFRaQnpyWDl5WDcrbGtnOGlyMUlvSXhnblhPdE9FTjZkOUN1M1R1UEk0MzVuQ2toMzVYOUxaY3NubFdKNW1Id0lJb1EzTjM0ZUVpcUJqUkV2UHorVm1hY2c0WDVoK3hCKzRXWlArdlBwQ0QvUEU4UTE1MXd6WWNqTk5YMk9MbHJweGExQmtOZm5wQmlnSU1KWjlpbU5YZHpsdnRBRlZIb0N2aVI3K1AvYTRCS2NCakdhWWhoSEtPdHlZb1BMZ3hESHkzeC9xMzFrMXYvaFdFOGt6YmdJWThRQkxvd3A5SE41ekJFTTBvakxmWkJ6Z0V0aXhBVVo1OFZCNU4zVUZ5REJITU1DMG1yMlM1TGlhUjRuWGU0TGN3ZjlkeWYxOXV2WHJ5ZXgzay9qOEN4VTRZNCs2M2plUFRYYTlSeDBGTzBNR241ay9sOUptc3M4emlBZ1FlUjlXRW03M0RtSTAyQkxvWU44aWxHdkdrSVArZitTcFl0a2lWcG54ampNd1YwWHFRbDljRTVQM291SU1JajBxdmxXOVZsQ3NEbmM2WHpENjdYdnZJNGQ3NEVjcjBGeEUrRjhIYWNMZWh3V0Q2WGw5eFJxTUp0OVlzZnE3KytaN0V5YmdCUkgxS29IOGxpbGttb0REYVpObGdDNmQ0VG5ZRWx5ZGtMOU9NdlpveTczRzdQQ1RaYkhLVVpOb2RscUNzMHNqNU1Fb3h1YTduNm40OU1sd1FjaExvQUxIS0dhNEhjeTU0SE84ZzNlaitQRjBXOHVxVStwbENiMEF1enhEWjRhbCsveW4yTEVOL2dFNUg0NTZNUGxUemxxWGM3TGxjeW5HRjA5bUFlNWwxM2xZeExlWlA0SHFuU1orbXUyVDNHV2d6US95L05ucEdKbmxqbk80VDVGZndlZDJPVjU3cmZNYjNCTjJPQitXWHM0NTVyL2VtbHluL2wvbUUveUg5TW4zZENVcHo4R0w5Tlo5MEg0ekhOLzB0STc0Wm9iVHZ6bGQ3N0I0MVhaYlArTnA3TDQzNnNmREtmTGlPOSs0ZGtXTVBvRDVPWHZnV25zc1o4SDcrOGtQc2lvbi9pdnJOdS8rMG10Mk9EM2tjVitPWHdlUFB6WC94Y0FBUC8vUDY1V1RlTThBQUE9
kind: Secret
metadata:
  name: sh.helm.release.v1.web.v1
  labels:
    component.deis.io/rollout-revision: "1"
    modifiedAt: "1798354594"
    name: web
    owner: helm
    status: superseded
    version: "1"
type: helm.sh/release.v1
---
apiVersion: v1
data:
  release: SDRzSUFBQUFBQUFDLyt4ODYzS2pTQkx1cTNEWVBURS9qdVFHWk5sR0cvTkR5QlpDTGNzdFpITWJkMHdVVlNYQUtpNEw2SUo2L080bnF0QUYzZHp1MmU3Wm5aM3RDSHNHcXFqTXlzejY4c3NVMWhjK0FpSG1XL3dDdTN5TkQ2Skp6TGUrOEpNZ3pmSmZFVTVJWEdERXQzaEprSzdxb2xTWHJoK0ZxMWJ6cWlYZFhNZzNOOWVTZk5OdytCcFB3RmZtWHpZdVJGRzhGT1ViUWFRUElFeHd6cWF5aXd5bVFaSUhjY1MzK0N3SGNKcmxJRXhhWElvamhGTXU5ekVIZlpEbWZJME81N09NenBzbE9NMHd3b2l2OFZHYzQ2emNCeWR4R1NneXpzZUV4QmZQRWY5YTQ4dUhXMS80RU9jQWdSelEvOS9iK2h5bldTbGZ1QkF2aENPdDJsd1dBa0k0a0NUY0pFNjVuWlkvWlZ5T3N6empRSVM0QlNEVGV1Nm44Y3p6K1JvUGtzRFlManlYcUNva2hsTytGYzBJcWZFNURoTUNtT2EvYlBYWjN2d3dmSGk4RzEva1M3cnRVbWtlU1VhZzlmSnJyZE0wYlhNcE90YjlES25kU091SnN0WWIrdGk2OTNBajh3YkU4ZDJlUVdEUmpHQm9FS1NTbVZNbzhtUjgrWkYvclowUTlxdVBDVFhvUlo2UW5UemN5SEpOMVlrVGtwa3piZ2V1MmcwY2M3blNnblkrc1lTUHRxVXNCbUV1MnFGUnVLRWhVSDJBZVROM3cyN3VQTVllMWJjVGRoZXcwMHlSMlNjd2JCS2tHcXRCU09hRGhrTmdORXhjNmZMcTlKNFdIclNNT1ZLZlBDcXIxTVdZT1IxRm5vemk4cnB6ODAvdDdzNnpKWmsrazdpaFVXZzlQYmF0a1dlYnpSV1NqQUlXQ2tHaFVlQ3hVamhXVjNTc29hRDFVSUpVendPV3Z0SjZ1dThVbDk3SFFKWW5vK1FhRjRMbnFFWUl6Q2JST3YyVlkvVWx4OUlDclNQUzhjUTF1eEhibTJxc1VLZVp1ZExRZHp0eWdLeGgwdzdseTRlSTdVV3dUY2owQnFib081SXhRdVl5ZTFMbERKakQ1a09nUERpV1E2Q1hFRGV5cnpwQjJ4dU1sZXVOM1VaVFF4c1pUdjlSTk1hRGppSXh1enpHcFcvRFBnRnFWd0ttTE1KQWtaa2ZKRGwzemU3TXVZMC9hcDEycnZXR2NibG1PN2NYc2FkMUJHL1Nwdjl0ZTJiUm5sYlgxenAzc3FZT0M5c2F4bzUxNzFsajVXYlNVYTQxMVhnQjZvMm5oYzI1MWtNK0hpdUpHeWdOWU9teDF0RUZWOHFKRzJqYmViYlVuYm1oTEdpOVBySE5ZVXo5NEl5VnFXM3B2aDEyVjg2NC9mOEdrazVRSUF1TzFjK0IyZlNSU3VadUlHYXVCT2s2bDhBYWVmZXJ6SnVNM3RMVjk5MFFyYlN1NEUxb2pFaEw0bGh0NzM1bEwrN1A3ZkZXOEZDalAzZEQ2Rm5qZHRnUEZHSkxQdDFYNFVyTlNMdTluQ05WWEF3a01uTlU0M0lRK29Kckx0ajZqam1NM1VLNXhrVjdkOVpPejZlMjk3U2VYdGhXMit0TDYvMTBvR2ZjR2VQSDlaNUFUeGVnT3ZJR3B1ME5ySGJwMDBpWncyaEU0OFVibUo0M2FPZzU3TFJEYW5kZ2pUN0MwUEFkZW9hdDRlcXAxNS9iNFJNOU16SHE2UXRkTW9TSFFMbUdxbHlnMi9oZ1BWRWVkSlNGWS9VVFY5SWZIWE00ZDBOOTlSQzBsNE9PSWdCVEpHN0RFSjRrNDhXVm1sTzRpcjJoSlh6VUNtVk03enRXZjZXcFRlS1lJODhlSzdrcmljU05SaDVTYnp4WE5Yd1lYbnBJOVgzVVVYeXRwOHlkanBMQVFvbGNhcGZpOHFPcmt0QXhoMDFiV2hLbVk2OVBuaHI2SERJOWg1bGpHZ3QydnlxL0orN09vZG1jVW50M3ZKOS9QbzFiVTV6a0Z3VUlqMENMaEZWQUFaS3hRQXc0eW9WaDJKMDUwcFBYVjdzTFlHeUJLTk02ZWdxbzBOdFkxbFE5c1JzalQ0dnNwUmEwZzVFa3o1eVFSSTltZDBHdkhjdjNYVXZKbkhIenhaV0VPWHE1QzdSTzN3S21Iam5XS0dDS0IwSStHQ1UrVklsSmpRbE1lVVkzakl2MjFMYVV4QWlOQWtyMEVERGRtT3pOT0tCR0xIWE9IVXYzSGJVcjJJLzBnQ3N6MnhTcFFWUEhVZ1I2MERmQVhENHJlTUJzdnJnOVkzb0EybE1LcW03SWduYUdPbTJoMUxGTndYTG1OdlR5UUViM0RKQzBqaEk3NWpJZlJNTjQwT2dUS01raURJZGtZQ2x6VnlVditESDJnR1FRMkQ1d1ZwUmZEOFlLY1VNVzBHY1NUc3hTS3lEdmNCNlM1QUpJRk5uUEd0U0hQV1UxYU5qTFRwZ25iamk2MHU1MEF0WGxISnNzWWorNnBpSFlKdDNnSGR2Y0xrT1ZhMytERVdjbmpSZ05GNDVaR2c1S1J1YVlROEZ0YUJ0RDVyYWx2NEM3cFcrSFJnWlhjWWtVbmJaSE0raERvRFRjUmo5MUxJMDZWM0JNY2VHcVhjRjVYTTlUUllMVUxrUFNCNjlFRWEyalpMYlpKMjV2NDZ4ejYxRkUydW0yUmlnQ1F6Rnh3NjVBN2FjMytyNHRHYU5US0xGOVJoM08zVWozYVZhRTBiN013WGdia1B0eU56OHF5VzBUMFhHQlp0OUJ1SnpiVWpjYlNIMFJOa2pnTnJ5cisxSHNWWjg1ZzNnRXE4WUw5VThsNDNsbTBSZGdaQkNOTUxSTDNKQUl3T3htdW1wa3RrV3EreWttQjNJY3N5bnBVWC91UHNiN09wZjdvcWdVQWhNTmJVc1pPNmE5dCsvZHoyNy9qcWtkTUpWRHdHbjZydmxFZ1lZeGhJY1hvY3JXWGx4SlhMaFNrN2dSWlNiZlA5NXBkbGpyd0E0bmJDakVadkdvckJ4elNXeUt6aS9idVBPUk9vd2ZOK2RpRjNzKzdMWFhyRTFuZTk4QUNWS05IS3BMSDZsUDI5amZCNi9TWnU3Um1sUmVkd0Z2ajNVOEdjUHZpMGNHcEd6dlk4WWE5L3kyeHBxWkxTMUZSMzN5dEdoSVlPUVFHR2pleHkzNFUzYW9lWDNHRXRzQnk3SWR6WHU0YlYvZWQ5cUJIUnF4YlRtSjJ6QUttaFNBYXZodVQ0L3hXRXNPY0dKNVh6TFhmREJtekhrSC9pK3hoMTd1UGpMQXY0MjlKOGtvVUVoZW5QUEFmN0N2WkFYcHVhQzI3QTJKcXhvdlNKV0xqVzNYbUhCc2l4NWxDZnJXQjRPeHNuQWJmZUVoYUY5dW1CVEZJOXZxUjQ2bGo3Wmp0OTdpRU9SUDRiWk5HZGMwbWR2QitYM2JZVmV3Slc5ZTNmOW84NXgzZHYrRll6R0dzeGUvdHVRVHAyZGtOTTYxbDdaMzMya1hEK04yb1hYaWdNWUhDT1hBT0k3UG5lM1crejNDMzg2cGVWdWNXaUcxVzZEdUxpaytob1owaklIbjQ3WDhFYlpuRklZRzg4TXByQ21yQ1lxRk9vR04wY3hWNVJmYlhNenR5Rmhoc3ovSHR3bGpxa2JZelpCcHJBWXNmbzlqdjlUSm1LR3BVN2lTY0FiWFdDVkI3RWFmb0c2Zk9DL0hHUGt0R0FnbzQ5MWhYUTVNVk5pV1Rva1hpNkhCV01ocHRWZ2haRmVhMm1jWXRJOTFiOGJHWmwweXNGZ2xObWE0WmczSmdQUUpDZ25EMEhjVEg4bWZ1MUoycGZXVXdobUxpUnNOQmR0Y1pvUHlXb1FxS214VEordnJ3cFdXbVIxMlg4Q2llaVoxUW9raTFXa1RQN3U0Zlg4Y1ZhdmNLb2RnZmlyeDhrcFR4Y1JwVUpzOS9jczVtSjU3eXNoTmlWVjRHY1A3bmxJQXN5azRRVHZvVzdiWHQrNkRvOHE5Y3UwMCtzU2hQZzZoTitrb1MyVEtBc01mUTNoUGpBUXdsRlBIZkNNK2VwVzQ2REw4VG16cDZXeitzNlArSEVqR2JJK3ZVVXpmOGFpOHhNWFJsWFlMRi9lMzdkTlkxK3ZUS3BSVTkrcEsvWDlTM2dlTEhkN1JYSVpVMmJGTk1kTTZsNmM2R1djcW16U2U1VGc3Ulk4N2V1dzJoZ0tyVWZiY1FjMXZyR2g2b3FIT0NqVHBhZlpJdDI0TkY3WTVKQlYrbmpoQkZTYjZjMlRwNUEzS0VkSHdSVkszT1FpYkJQWFFIREt6d3hsWStldUdUdldJK2s5R2QxMUVuazlqRENvcUVMNndyVDZsUG1QSGRLcHBhZHNZY2FTdTRGakl4K05GNmRMMXZoNENaZXFZam8vTXBjQ2dUdlhuc0ZGU0V4YkNqWEovQTlhY1dkdXZKOG9XUzROOTBWV05xcnpBTm9jcHJXZWVRaU04ZTlRT21sWndrN1pQVUkyOTRud1gzZ3ptVDlWTTUwSU1tS3lodDRLUzhSWTluRG1XenFnNG5UOElzMHRZTkJPM2tLWDdYWTNaZDBOVVVIcmRDUS9LaSszK0VMRURrYVdUd3hKbnE0Y3d6R3hydUhxczBNdEJzS0VYUjNabGRsOVRFYmJtb1Q5MjlNNFhVSys5bDVhZzJoVkE3eWgxMHVQcUk5Vzcwam8zUittSlBkUFZtMUI5dXRLNlN1R1lUb0xiaDZsdzUrL0Q5TDZtbmh0WStScjlaeFNyNGwvV1BBU2JjM2Y2MlpKeW5aSzdYaHVaWXVCWTJqcmVScFV6dTIwYXZRZEtrNDIvbjBKWjNEUlZUME9xWHRpbUVRSXpZODFjOU5MMTNaNFMyNDg3aWpiZStGOHN6OVdiTWVSVlUyRTVmM2VtQkc5TGV5TWpjN2JuWmwweVUxbXF2RUlkZnhkelo4NnkzWm51MHVubUxGcHZsZ1lWVzI1OXZDczV0djVmcDRQRDg4NUtBZVVibWxVNXpnNmJWVy9XQWFvOC9jcmhMSE01NVRrTUxIU0ZPV3JjRmxudG9jb054OUxXRzFKOE4yek9rVnJXL0ZzSHFENXhWV0VHSlc4T1ZIa09WdXZPZG52UGFRUTJkQjlHK3NpVmxvbmRtRjVwZDAzV1ZXY2M2aVF2MmZGWkp6UW94Ly80Zmc0YjcvY2RUTkV2ODN1K0FwMkZOekR2TTYyREdvNWtDRnBIWEQ0V2dxY0YralV1RkJIMkZBS0RjNDRWSjArQ01UYW01RlkzWk8xUkhENnR1L1hIVGgxcmxLL1FnRnRvSGZIeTNLY3VmZkZjZzJ1QjNkUEplOTA1YjE5OUdsTXUxcC9aVnIrcGRmekNOcHZUa2JsY0FMWDdnRXpCdTMrMEU2M1RuN21OVVE2bG14eEt4Z3NNRFVIYlQ5elU3M1BYV1BQME1pQVBFMElWK0I4ZGMxZzQxbHM5TVNQb1JFTUIwdHBWMkkwamxYR3hUZDIvM29keW8vVzZvdHQ0a3p4VTVkL3VlaXJ0dDNVSWQvY3JQUExvSUo3bG1PZHFUa3Rad1Axa2VPZFlTdVkyU082WVRlRnRNS1BYMno3ZWNROGhYSThWR2syRU41cEtnVmRuWGZOaDU3QlczeEF4aGZxNEN0WXhWTzgyNTViV3Voa3doLzVhWG5YZWJteFQ0L1gyaVlUV0tYdVpTQ0lDNkZUaUp0enJGKzNQcmZMVmprSkp4NVRhUmJ2Vjl1WnRBZTkzOWp3cCtmdGUvYzV5cmZXOWt6WGRwb2J5aVMzbEsyUUs4ODE1S3BPQnNnTHFYVEY4ZE9pWTErL3ByRTQ0L0JUeWREK1YyWHo5eWRnZWxrejNFbjg1VDNCRjRydm00amcrZ2lweFBMYnh0L1JocS9hb3lFN2NjSmdoVXovNFpOT2ZBbk1vYUoyK1lKdndSRDNYTDRscXNOOVhnQ0VpdEY2bEpFVGIrMVJTMjZ2aEhOUDNVVWpteURyYkUvdmhQZGtUNjZ4S0hOUi8zeHBuZkw3L1NmUWg2ZnZhK2JwYm5IdG1Gd2RmeGRmSERlazhqMk52RlM3djZpVnV6aTZMaTJyTy8ycWhzL3NNb2hvL3A5NEFLR2grZnpvZ1dRZWtkb3VUcDN0SFhSR3A4c3FXdWhrcmhCcDJVU2xRNXpBa1Y2N1VGR3h6T1hJbFhVR1dQb2ZTMEhkVm8zZy9vUjIrMk9hU0dCdDlReU9zMk9wTTNsbC9FcnptZWJwcUxGeFZicnFtTVVQcjRtUXZEOUs4YUpMWlUwam5rUmZidWovMjRXNXNnOUc1YmZuamF1NTRPQ1NxcDJOcHNlWjQ4ME11cXF0a0JTTmp3WEIxMmhjZEZSSFVmbmR4VC9VeDNMQXIyU2FoV003NnRNd1dKK0xNTmJ1Q0xmbjNSNWkvL295QTJZVVI3YzgxZmc3SURHZDg2d3Z2WWgvTWczaVc4aTNleDREa2ZzSFhlRGVOcHpqaVd4TkFNbHpqWVJ3bWNZU2puRDd5U3ErakhBUVJUdGVYYVJ6MVkzYzd2WHl4S2NSUlhvNTdLY1o1RUhsTUJDRXhYK1A5QlBDdFBKM2hHaDlFWG9xelRJOW5PZDR1c2I3SjN2VDVYT09uT01tM1kySGdwYUI4eldoOUozWmZNTXpYYzVNWWxXS1RPTTM1MW8xUTQxTVFvVGdjWTVqaTNUSXBUa2dBUWNhM3hCcWY3a25QY0RvUDRPNWxweHhRM2N2WG5IS1FlamovdEY2YnJyNkkweWsxQlh2NHRjWm4wTWNoMkx5ek5Ba0kzUVc5S0MwM0NUeHErTFhFMGdaTWdQUmE0ME1RQlJPYzVYeUxyOWZyejlIZnVIRThTeUZ1Y1F2c2Zqam15cy9SN3BXcEZwZkVKSURGaDduNEhFMkRDTFc0VHpHNkRiSjB4ajQ2Vm1iSXcvbHp0SG1ucS9VY2NSeGw0V3p4dWl0RENNUUp1R3JTK3lDSzRweFpPV1B6T0c0YkJCY0lCOWxGRUgvWVBudHV3bnlqMkRNdlBmUG5acmtndy9XdnJzVmVJS3VuZUI2OFkwbjIvbHE5akhJNjljdno4ek9mSlJoZWhHRDVGSUU1Q0Fod0NhYTNXK0pydVJBQkxpYm5kMXNxc04xUzFWeDBaZmJjL3VwVXNpZ0kvN2RjUHNNRXd6eE8xd0pDa0VOL1VCWEpjU0JKS2piNFJpVitSN3pzQXFVOEcrZGk0NGNGUkphblFlVGRiZ1RtRkhYb1lCVG45U3l1WjZWVy9BL2QzSjgyOFArRmVQMUR6TjVoV0hjUGtqODhyTGFpTnBtSGpyRFU4K00zOVJjTXB4OW83bkdaaWYvd0NEbzlLMC9CWkJKQU91c1M0TWExTUhIQjFmbnBXUTV5dkVzL3dRcG5MT0d3eThvQzlCNzl4WExGOHpOZm83OHFCdDZNTjh2aFZ6YU9jQWdpdEZ2dmRrdTZxRkhyQjh1THRSTnpEa1NJcnl3UmJwUFpRY0xhVDA1ZkRaQmpFMUUrdG5GUm5WMjF1QnRoayt0MnZJcmVwZmQvWk9EOEZVSC8rL2gxMzNCL2dFOUJrbVFWU3J1TDRYZjZkczlpSUVrdXBqTVhweEhPOFNtM0hrOTRuMXZmdE5LZm0weHZIRlQzUWViVHVYT3hKY2l5N0Y3Smt5YThjUzhiU0g0TE9MNDcwK1c0alVvYkNkVTRvUC9JdnJSamVkOHNrUzF5NUVhMmtJL2hOSnVGSDByYVJBMGtOMjhhTjFDU3hTdXgwYnkrd2doSU1wUmsyUVVDRUNUY2NMRTRFZkdWQkdVMEFUZnk1T2JxK3JJeHVaSnVKamVnS1RieHhoZGJpNVlLcjR2dXF2QTZkK0RyOGw4UUFnKzMyTi9aWEpBWUF2TEJuV1dGR3k5YjB0RzBUek5DUHJIQ3NjVU44UnluMVJrNG1yZXExMVRpbDFLa2N0ZHJHOXJEazE3aldLSFY0dGI5ZzlmcUF6QU9hWjQ2V2lUekQrL1U0ZUdkMy9admNOd3YzTiszVXJuLzh6TUhVNUQ1T09NK2M3Lzl4bjNoTVBSanhtSzVCU2k0SU9JV1FlNXpmMmYwOXBuL1J6a09tUmU1RkFQb3N6K1Vvb0ZEVHczM1BCT0VCdjZBOFB4RGp0TXdpSmlyNnlUMi9zSGhaWkJ6alg5d3IxOVR5UWVSdDFZb0l4Z25YT05LRU41ODZHZHVrY2FSeDMxbUNraFg1ZTlTMlhKa3JWZ2VKaCtDQ09IbGhaK0hoRXBnYzZUVDQ0Y3k4eFFrM0U5c0g4SlAzT09kZm44NHc4L3pCSEgxQ1ZkUEdGcHpkWitqaTY3MTRoWWd5S3ZQcEJpZ0lNSlo5aW1OWGR6aXZ0QUZWSG9DdmlSYnlIK3RjUWxPZ3hpTk1Zd2psTFU0c2NibFFZampXYjY5MWR3ejY5ODQxZ3RLTXk3Q0dIR0FDMk1LOTF3ZWN3U0ROT0p5SCtRYzRKSVljVUhHZVhFUWVSZlZCVWd3d2JDQXRBRC9rcVI0bk1kSmkvdkMzRUgvdTVGNitmcjZlaERyM1RRT2owSVZiaWkvamlldFE2T2R6enQ3MGM2ZzRWdWUvejJKY3BiSEdRUWtpTHdQYzJtVEwzdHhHcXdvZEpCUE1XcXZwOUJEL2o5aWRFU01xR1VlR1dmWnVlb2tGYUVEeDNUa3JXZ0lnMGhmTnh4Ym5ManVGZTN1eUYveGVPWGR0bjJuZXlESEMxQmNSRGhmeE9tVUhvWHBUV24xTFdYcVBUNStZa2ZxUDZTTW1rVlpRb0s4N2dJNHhld29WanQwNll6ZzdCZmg4OFY2V01jVGRybkFnZWZuckZKaHpkUTl5cEdBRkVmVWF6c3l1azVUYXdQVjJHNnpCRkRiSWp3Qk01S3owKy9IV2M2R1d0d3Z6TW9YV1I2bkdOV0ZlcU11MUxNOFRoS01MbWdxL1V6bk0vVzJRaW82Zmowckg5SmorcS9jRlF1SlA3cmhXNm5QZm9EL3hlOS8wc1hmYzlJUDY5Q3p2VnJ4UjFIWFF3MStaQy96TCtyVC80eCs1bC9VK3YrKzl0OWZIY0wraEIyNmIrL203UHY0TzNaenhIZDNjNDR0OWVjSnRmZDJkT1NHY0gxekxUVGtTeGRPVUFQODhJN09zVkgvaUs3T3FjNzlmMGRuUi94ZlorZS9yTE1qL3Erejh4L1MyZG5QUWQvZTJhaysvMi9yN1B6VnlkSjM3ZTdzRy9QcjNSMit4dnR4UE4zNzVpcTZEZ1h5dXB1c3BuTyt4bE9oZkl2L0ZDTyt4aWNnOTh0SkgwNy9RVXpsWGJIVDdQbFRqTTRHdzA3dTZXRHdNUWt2TXY4RFZicE1OeFZUcGpqTFFab2Y1WmFqUkxaSlloT2N3MjFhZUVjSzIrUVc3cGZNcjNGMVdPTitXbmc0NStyL2ZLaHp6L3pmelR2bDEvR2RibWlkdTE5N0QrUEgxbzN3ekhPLzBRb2s0ZXBMVHZycE0xL2o4Yng4WmZFWG5zcmlQNisvZHkyZFJYenJDOCsyZ05HdklDKy9WWTFHRnZ1U3RlMmR4QWNaOVJQL3l0NlozSHd4bVZUanQ3MGs5djFyeCswaS92WC9Cd0FBLy85NC9uajRLazRBQUE9PQ==
kind: Secret
metadata:
  name: sh.helm.release.v1.web.v2
  labels:
    component.deis.io/rollout-revision: "2"
    modifiedAt: "1798354594"
    name: web
    owner: helm
    status: superseded
    version: "2"
type: helm.sh/release.v1
---
apiVersion: v1
data:
  release: SDRzSUFBQUFBQUFDLyt4YWEzUGJPSy8rS3p6YzNlazVNNUlqeWJGamE2Y2ZhaWROM09iV1hKeWJNeDFLZ2lYVkZLa2owbmFjMVAvOUhWSzJmRTJiN3R0a0wxbC9jR0lTeEFNQ0lBQmkrSUFaU1FDN2VBZ2VObkRNdWh5N0Q3Z2JaMEorRGlDbGZBUUJkckZqT1ZYVGRreG42OHlxdXBXcTY5Uks5VnB0eTZuWHl0Zll3SlI4azM3THRhelMxbGJGcnRmS1c3WmFFQUFGcVVuMUQrRm5jU3BqenJDTGhTUitUMGlTcEM0U2txZUlTRlN4ZmtQLzY5VjluOWhkVXEzOEh6WVVtZXdMN09JQzFzQ01TeEQ1YnBDREJCa0pGQUdsdk5SaGVHeGdQeUtaVlB0TFFKS0FTS0wrWDFEQUFES1JTMkdWN0pLRkRVelN1RjBNRGh6RmhuSy9oMTNXcDlUQUVwS1VFbzE2VS9BcUJqY09qODUyVGt2eVRxcGRha0FNWlJIdTk2NVRiN2Q5djk4TGFOQjhGMThuVkZ4Zkhnek9ldlh6ay9aQlA5aUxyRmJjcUhjL3ZYMkx4OFlheGhIblBkT3lMS3MwSWdsOUduZXlXeCtRa1RVODJINDMzR2MwOGk2R2NXdlBydVB4cllFSGhQYlZMaDZ3QnhFWnhMeWZZUmRIUUtpTVJ0akFYc1o3d0xEYkpWU0FnWDJlcEp3QmsycUpVaTFua3NRTXNzblBqTE1QM0N2SWN4c2x3R1ErSDJZQU1tYWhocUNVWXdOSEtjR3V6UHFnM0RETVFJZ1QzcGRRc0pnTWFrM2ZHcmdIcVN6bWtqak1TTzQra3hIdWZRRmZUbWhUSHVTd0tWZjJyMWtHemdnTGVISUtmZ1l6Tmhta05QYUp3SzV0NEd3QlhVQTJpUDJabzBpaVpNOWRSSklzQkhrODRhMjREM25XVTZyUWk4Y0dGbjRFQ1puNlREZW1pLzVTaW9BbWNjaDRCak5MWGp2VXViN1lsRUh5WGdRWDdmdjlKTDMzbk0wRmY5Q2MxamxaNExUajFuWXI5SjMzRlgvVTROY1hkOEliYlg1Y1hmeVlJMTFkTnRKMjBoNzVEaDE0WDNnWWZObjVTQnphdjk3bTRmbHV2ZGRNYkJyc3Z1OWRYWjVFUnlFUFc3dVZ5THM0cjdiMkFub1YyOWIxNWFHMWYvRmhDSWwwbXZHNzhPcWkwdmZLSjFHd1N3Y2VPNmlxc1ZaVFN5YjMyU0hmZDZLQjU0aHFhKytFK3VWUEgvMXlnMTdkODQrdFptT2tlRjFkZnJET2QrdUNYQnhXanVMRzBmWGxOZlUxN3VIQVl5Y1J1YWhRditEN1RoYnk3RjdUWVBlUVQ4YkQxaTZWVnhjQlBZb2J1WXpKM2VES2VTLzJuUSsyWDZheFZ3NnJCNTk0VHR0c2ZQRWNXMTVkVkhwSGNjUHpuVkMwbXZhWC9lWTdGamo2Y0VuL3ZDWmJ6VmF2YmJXYmwvYmgrM042L2VHVDFlNmU3dFRQMnR0ODg2RFpDcnZOQnZPVDlyRFZ0RGRiMnkxMnFZLzFiWDVzdW5Hb1R0M0UzZklEb0wzTEdSczRJU3p1Z3BEWXhhWnBkdGd2NkpUM014OWNOQVJ2WXhZT2h1QnArM1hZTEY2NUtPVTA5a2NiQTd2RGVqRUxYSFRNZysxWVpIMGRhaHY5SUFUWllkTmc2SFlZUXNvM05ITnpGbTNWT0dHTVMzM0VoS1pEcUlnQXBRQmlVWXI1UnJIMk1ZTEJWTEFPZGpyNE1TcVBDREMveTB0bkNUT0RRYnpFa2hJUDZPTkM1dXNLU2VaM0tWTHc5YnFFM0owek1pQXhKUjRGRjlscVVBQUZYL0pzd2praDBvLzI1N0VRSW1rNkovTVBvdjhCKzg0TW13ZXl4Mno1YkFZVU1vdFp1RDBGbENwRnFFbkdwU200S1hLcDhMTnU3alU2Nm91b3ZhbGowd0ZKWDl5dENxaHBtYUJtZEozdy9KdDZoZTcwak9vK3pjdW1GL2VnOVZReUk5MXU3Q3VxVFFMbExhdnJrZXJiaW1YTXRQRzJZajIrWGwwNVFLMSs2SFE2V01UM0lOUS9ydjQ1NDZqSDFKZHRXYitwdjRiNm10UDRkTDZTVDQvMWZBQUpZY0dNMzNaUk1pc3RtMHZzYldNTnpSS0VuVE1XS1kxbFkxU2drcjdraFZSQ2twSFlqd2RRVEM4Q2FTSVNCT0tZQi9sbVZZVXkxc0YvbWk2WE11TmlGdnl1Snk0Z2F0V3JLbjNxQzZiKzVhS2FOVTJxczJwYmphcng1L1RRMTF3Ry9YZDJYVlRjQzlpVXBLbVlxM1ZuWitPSnRsM1FHRW5UVXEvdlFjWkF3anF6cmhJOHphemYxTkxmeDczV2h0ZUpnY3lJaUVqUkRtelhxdGZyWHJYZXJmZzFiN01jMUw4Vk9INTZTWTNRVktRcHdyd2ZxQTlkUkZ2RisyRkV6V1RGakpwUkJINVA5Sk9OdkQ1VENxcFhhdVdhNzlUdHFsMnViRlVoSUU3ZGQrcDFqMWpFY3FEc2dkMjFvZXI0OWFCTGF2VnVyYnExV2U1V25WcTNSaXAyQmFhMktEU2FDenhweGN5RG0yakoxdmtuVGtnSUxwSWdaSWx5bjlBTnJ5OUdIcjl6blJXeTR6Nmx4L3BHNmFKREdFQTJUd0ZzNE03L1ZvZ1BPV1JqWis5ZHUzVjBmbUlnM1dSeTBhU3JOSjVmNFBORTViOFZKaUphSGpIOTVaR3Zpd01JM2FCZkMxVDBQMitSbnhFUmdVQzM2T3RYOUlEQWo3Z3VsOUdRakZETTBEQ1dFZnBWMTlFZC9Icys3MnNyb2d5SUh5RVpBVktPbzA0TjZ2UXRxd3diQVF3MkpHUkp6TFNwVGNyRDN4SGN4UktWZjBmajc0a1VFUlpPQkJJVUlFWGxxbVY5YzlGYk5NdzRDOUd0RnNDcDV0KzVzUG5NUkRDWnBCc3hDK0N1Rk1tRUtnUk40NnlmWDhhVUdVblJHNzBQNncwNjJ6azVXS2FJcEV3RFpIYVJtZXBvamN3SUthWVR1ZENReEhKK1RRWWtpQmtJY1p4eEQxejBvQmpzcWhQd2tCWWhmMnlnRkxLWUI2ZmdjeFlJRjlrR2tuRUN2QytMb2NxQ1duOUJ1a09ZQ2NRQUFrUlF3bFc0UjVJakNpUmpTRVpFSW9KU0hxQllvSkRITEN6Tk02QnhGL3lScjY3NEQya0dwNUtuTG5yUTVsQi9wNmliNC9GNHlkZmZaenhaY1ZWL2VyYzRnYTY3ckxUSDg4NkN0K3ZROENQci8waWk3RXN1ZkVKakZtNE1uR20rM09OWmZLOUNCejNtd2JzSmlUcmsveFpHSzRXUjBzeVpybGxtcGxwYmlxaUoxWExrVzk2UXhPeGswb2FlTko0U2NqY2JxWC9INHJxTktOWVlQU1FTaG1SVVlpQ0hQT3VwbzlDcjVWb3ZTcWE5czdOamZhVCtJdmUxUHROM0Y5TWpmZy8wVVp4ZXZWTHdTMW1mZ3JpeGJrdVQ2UlBvNWplVUcwMmpaQ2d1TlVxVTZXMUd4Unc5VWJQR3Q0czNtWlJrd0pSTlo2WHFKSWxOMUdkb1hZaVVLTTBIMENWOUtuVnNpTGlRZXNwRk45b0dKU0Y1Qm9GcG1XWFRNb1hrYVFwQlNTWGFXMFd2aFM5QTVuYXdQbWZQWC8vbUFzTnlIYTArUTRqRFNMcW9ZcTNudEQ3NGZJL1RTM2VmRi9mN3MzM08vdm5SeGY0ajBXWDU3dnZ5SGVobENaNnpVZnRLYmZyWGFOYStVdTMvZWIzTjF4N0Mvb1pkd1IvdklDM2ErQ2Qya093bmQ1QldOZlgzY2JXbmRwSHFaV3VydG1XVjY1dWUzdzNLNU5tN1NLdEtmWWxPMGlycVA2V2JaUC9iVGZxSGRaUHNmN3RKZjVGdTB2cXI0ZE83U2ZQci83UnUwbXN2bG41cVIybFJtVS9zS0dFRFI1ejNGaDRtS21ZcW1wdGVldDhiWUFNclpPemlZeDVnQTZkRVJqblJ4amNlcHM0OVlWdGZSeC96NEZHM21JR3ZkNHNJYUZJU2tVYk5FOCtjVWpNUWttUnlKY3VzcExScE91dUM5SXNFOFlSa05zMHk2RVpFQmpKOUE3MFpoaUNSK2Y5SEp1cmdYeTkyR3A5UGQwN2FyZWJPNTcyajB6TzNablV3K3FydUlpa3k3NUR6NWhZYkdBYjVNOW9ickxEdzdlUTFkZFpuMkgzQWVnc1FmQ1l5Znl1dGZFdy9uUzVHMG9nSVpTdzgxdTk0cDQrVnl3WXVlbFg2VmZWcU93cVAveE1BQVAvL25zSzM5d0F1QUFBPQ==
kind: Secret
metadata:
  name: sh.helm.release.v1.web.v3
  labels:
    component.deis.io/rollout-revision: "3"
    modifiedAt: "1798354594"
    name: web
    owner: helm
    status: deployed
    version: "3"
type: helm.sh/release.v1
---
apiVersion: v1
data:
  applier.json: ImhlbG0i
  record.json: eyJwaGFzZSI6InN0b3BwZWQiLCJpbnRlbnQiOnsid2F5Ijoic3RhY2tzIiwic3RhY2siOiJiOWNjYTFmYTY1IiwiZnJvbSI6IjRhZTM3MGZiYTYiLCJzcGxpdEJ5IjpudWxsLCJjYW5hcnlDbGFzc2VzIjp7fSwicHJlcGFyZXNSb3V0ZXMiOnRydWUsInBhcmtzT3RoZXJzIjpmYWxzZSwiaXNTZXJ2ZXJTaWRlIjpmYWxzZSwiYWRkcmVzc2VzIjpudWxsfSwicGFjZSI6eyJzdG9wQXQiOjUwLCJwYXVzZSI6IjBzIn0sImhhZENoZWNrIjpmYWxzZSwic3RlcHMiOls1MCwxMDBdLCJkaWdlc3RzIjpbIjRhNjM5M2I3YTZjYTYyYzVlNmI1NjIzOTQ1MmUyNDVlIiwiYmQ3NGY4MzA4OGZhYTEyNTBhZjE3N2M4Zjc2ZmM4NWMiXSwidW5kbyI6bnVsbCwiYmVmb3JlIjoxLCJzdGFydCI6MiwicmV2aXNpb24iOjMsIm1ha2luZyI6bnVsbCwicmVzdGVkIjp7InN0ZXAiOnsic2l6ZSI6NTAsIndlaWdodCI6NTAsImlzVXBkYXRlZCI6ZmFsc2UsImlzUGlubmVkIjpmYWxzZX19LCJoYXNTdGFydGVkIjp0cnVlLCJhdCI6eyJzaXplIjo1MCwid2VpZ2h0Ijo1MCwiaXNVcGRhdGVkIjpmYWxzZSwiaXNQaW5uZWQiOmZhbHNlfSwicGFydCI6ImFycml2ZWQiLCJ3cml0dGVuIjpbW3sic3RlcCI6eyJzaXplIjo1MCwid2VpZ2h0Ijo1MCwiaXNVcGRhdGVkIjpmYWxzZSwiaXNQaW5uZWQiOmZhbHNlfX0sMF1dLCJkZW1hbmRzIjpbW3sid29ya2xvYWQiOnsia2luZCI6IkRlcGxveW1lbnQiLCJuYW1lIjoid2ViIiwibmFtZXNwYWNlIjpudWxsfSwicG9kcyI6MSwiY2hhcnRSZXBsaWNhcyI6bnVsbH1dXSwidHJhZmZpYyI6NTAsInNoYXJlcyI6W3sid29ya2xvYWQiOiJEZXBsb3ltZW50L3dlYiIsInNoYXJlIjowLjV9XSwicGFzc2VkIjo1MCwiZmFpbHVyZSI6bnVsbCwiY3JlYXRlZCI6W10sImZpbmlzaGVkSm9icyI6W10sImJhc2VsaW5lcyI6e319
kind: Secret
metadata:
  name: stackstamp.rollout.web
type: component.deis.io/rollout
---
apiVersion: v1
data:
  token: bm90LXNvLXNlY3JldA==
kind: Secret
metadata:
  name: web
  labels:
    app.kubernetes.io/managed-by: Helm
  annotations:
    component.deis.io/name: web
    component.deis.io/version: "2"
    meta.helm.sh/release-name: web
    meta.helm.sh/release-namespace: stored-0-3-0-stopped
type: Opaque
---
apiVersion: v1
data:
  token: bm90LXNvLXNlY3JldA==
kind: Secret
metadata:
  name: web-4ae370fba6
  labels:
    app.kubernetes.io/managed-by: Helm
    component.deis.io/stack-version: 4ae370fba6
  annotations:
    component.deis.io/base-name: web
    component.deis.io/name: web
    component.deis.io/stack-revision: "1"
    component.deis.io/version: "1"
    meta.helm.sh/release-name: web
    meta.helm.sh/release-namespace: stored-0-3-0-stopped
type: Opaque
---
apiVersion: v1
data:
  token: bm90LXNvLXNlY3JldA==
kind: Secret
metadata:
  name: web-b9cca1fa65
  labels:
    app.kubernetes.io/managed-by: Helm
    component.deis.io/stack-version: b9cca1fa65
  annotations:
    component.deis.io/base-name: web
    component.deis.io/name: web
    component.deis.io/stack-revision: "2"
    component.deis.io/version: "2"
    meta.helm.sh/release-name: web
    meta.helm.sh/release-namespace: stored-0-3-0-stopped
type: Opaque
---
apiVersion: v1
data:
  greeting: hello
kind: ConfigMap
metadata:
  name: web
  labels:
    app.kubernetes.io/managed-by: Helm
  annotations:
    component.deis.io/name: web
    component.deis.io/version: "2"
    meta.helm.sh/release-name: web
    meta.helm.sh/release-namespace: stored-0-3-0-stopped
---
apiVersion: v1
data:
  greeting: hello
kind: ConfigMap
metadata:
  name: web-4ae370fba6
  labels:
    app.kubernetes.io/managed-by: Helm
    component.deis.io/stack-version: 4ae370fba6
  annotations:
    component.deis.io/base-name: web
    component.deis.io/name: web
    component.deis.io/stack-revision: "1"
    component.deis.io/version: "1"
    meta.helm.sh/release-name: web
    meta.helm.sh/release-namespace: stored-0-3-0-stopped
---
apiVersion: v1
data:
  greeting: hello
kind: ConfigMap
metadata:
  name: web-b9cca1fa65
  labels:
    app.kubernetes.io/managed-by: Helm
    component.deis.io/stack-version: b9cca1fa65
  annotations:
    component.deis.io/base-name: web
    component.deis.io/name: web
    component.deis.io/stack-revision: "2"
    component.deis.io/version: "2"
    meta.helm.sh/release-name: web
    meta.helm.sh/release-namespace: stored-0-3-0-stopped
---
apiVersion: v1
kind: Service
metadata:
  name: web
  labels:
    app.kubernetes.io/managed-by: Helm
  annotations:
    component.deis.io/name: web
    component.deis.io/state: '{"sizes":{"4ae370fba6":"100%","b9cca1fa65":"50%"},"demand":{"Deployment/web-4ae370fba6":1,"Deployment/web-b9cca1fa65":1},"splitBy":"auto","staysLive":"4ae370fba6","addsPods":true}'
    component.deis.io/traffic: 4ae370fba6=50,b9cca1fa65=50
    component.deis.io/version: "2"
    meta.helm.sh/release-name: web
    meta.helm.sh/release-namespace: stored-0-3-0-stopped
spec:
  internalTrafficPolicy: Cluster
  ipFamilies:
    - IPv4
  ipFamilyPolicy: SingleStack
  ports:
    - port: 80
      protocol: TCP
      targetPort: 8080
  selector:
    app: web
    component.deis.io/stack-version: 4ae370fba6
  sessionAffinity: None
  type: ClusterIP
---
apiVersion: v1
kind: Service
metadata:
  name: web-4ae370fba6
  labels:
    app.kubernetes.io/managed-by: Helm
    component.deis.io/stack-version: 4ae370fba6
  annotations:
    component.deis.io/base-name: web
    component.deis.io/name: web
    component.deis.io/stack-revision: "1"
    component.deis.io/version: "1"
    meta.helm.sh/release-name: web
    meta.helm.sh/release-namespace: stored-0-3-0-stopped
spec:
  internalTrafficPolicy: Cluster
  ipFamilies:
    - IPv4
  ipFamilyPolicy: SingleStack
  ports:
    - port: 80
      protocol: TCP
      targetPort: 8080
  selector:
    app: web
    component.deis.io/stack-version: 4ae370fba6
  sessionAffinity: None
  type: ClusterIP
---
apiVersion: v1
kind: Service
metadata:
  name: web-b9cca1fa65
  labels:
    app.kubernetes.io/managed-by: Helm
    component.deis.io/stack-version: b9cca1fa65
  annotations:
    component.deis.io/base-name: web
    component.deis.io/name: web
    component.deis.io/stack-revision: "2"
    component.deis.io/version: "2"
    meta.helm.sh/release-name: web
    meta.helm.sh/release-namespace: stored-0-3-0-stopped
spec:
  internalTrafficPolicy: Cluster
  ipFamilies:
    - IPv4
  ipFamilyPolicy: SingleStack
  ports:
    - port: 80
      protocol: TCP
      targetPort: 8080
  selector:
    app: web
    component.deis.io/stack-version: b9cca1fa65
  sessionAffinity: None
  type: ClusterIP
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web-4ae370fba6
  labels:
    app.kubernetes.io/managed-by: Helm
    app.kubernetes.io/name: web
    app.kubernetes.io/version: "1"
    component.deis.io/stack-version: 4ae370fba6
  annotations:
    component.deis.io/base-name: web
    component.deis.io/name: web
    component.deis.io/stack-revision: "1"
    component.deis.io/template-hash: v1:9307870394bcfd3a
    component.deis.io/version: "1"
    deployment.kubernetes.io/revision: "1"
    meta.helm.sh/release-name: web
    meta.helm.sh/release-namespace: stored-0-3-0-stopped
spec:
  progressDeadlineSeconds: 600
  replicas: 1
  revisionHistoryLimit: 10
  selector:
    matchLabels:
      app: web
      component.deis.io/stack-version: 4ae370fba6
  strategy:
    rollingUpdate:
      maxSurge: 25%
      maxUnavailable: 25%
    type: RollingUpdate
  template:
    metadata:
      annotations:
        checksum/secret: 95838c291613576eda29c299ba0a02e3be1f1e62c9dfa89f86743f628f8a515e
      labels:
        app: web
        component.deis.io/stack-version: 4ae370fba6
    spec:
      containers:
        - command:
            - sh
            - -c
            - |
              [ $BEHAVIOUR != crashes ] || { echo "no way in with $token"; echo cannot reach the database >/dev/termination-log; exit 3; }
              [ $BEHAVIOUR != hangs ] || sleep 3600
              [ $BEHAVIOUR = wrong ] && echo wrong >/tmp/index.html || echo 1 >/tmp/index.html
              trap 'exit 0' TERM
              httpd -f -p 8080 -h /tmp & wait
          env:
            - name: BEHAVIOUR
              value: healthy
          envFrom:
            - configMapRef:
                name: web-4ae370fba6
            - secretRef:
                name: web-4ae370fba6
          image: test.local/busybox:1
          imagePullPolicy: Never
          lifecycle:
            preStop:
              sleep:
                seconds: 4
          name: web
          readinessProbe:
            failureThreshold: 3
            httpGet:
              path: /
              port: 8080
              scheme: HTTP
            periodSeconds: 1
            successThreshold: 1
            timeoutSeconds: 5
          resources: {}
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
      dnsPolicy: ClusterFirst
      restartPolicy: Always
      schedulerName: default-scheduler
      securityContext: {}
      terminationGracePeriodSeconds: 30
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web-b9cca1fa65
  labels:
    app.kubernetes.io/managed-by: Helm
    app.kubernetes.io/name: web
    app.kubernetes.io/version: "2"
    component.deis.io/stack-version: b9cca1fa65
  annotations:
    component.deis.io/base-name: web
    component.deis.io/name: web
    component.deis.io/stack-revision: "2"
    component.deis.io/template-hash: v1:0999b69f5c8b43d9
    component.deis.io/version: "2"
    deployment.kubernetes.io/revision: "1"
    meta.helm.sh/release-name: web
    meta.helm.sh/release-namespace: stored-0-3-0-stopped
spec:
  progressDeadlineSeconds: 600
  replicas: 1
  revisionHistoryLimit: 10
  selector:
    matchLabels:
      app: web
      component.deis.io/stack-version: b9cca1fa65
  strategy:
    rollingUpdate:
      maxSurge: 25%
      maxUnavailable: 25%
    type: RollingUpdate
  template:
    metadata:
      annotations:
        checksum/secret: 95838c291613576eda29c299ba0a02e3be1f1e62c9dfa89f86743f628f8a515e
      labels:
        app: web
        component.deis.io/stack-version: b9cca1fa65
    spec:
      containers:
        - command:
            - sh
            - -c
            - |
              [ $BEHAVIOUR != crashes ] || { echo "no way in with $token"; echo cannot reach the database >/dev/termination-log; exit 3; }
              [ $BEHAVIOUR != hangs ] || sleep 3600
              [ $BEHAVIOUR = wrong ] && echo wrong >/tmp/index.html || echo 2 >/tmp/index.html
              trap 'exit 0' TERM
              httpd -f -p 8080 -h /tmp & wait
          env:
            - name: BEHAVIOUR
              value: healthy
          envFrom:
            - configMapRef:
                name: web-b9cca1fa65
            - secretRef:
                name: web-b9cca1fa65
          image: test.local/busybox:2
          imagePullPolicy: Never
          lifecycle:
            preStop:
              sleep:
                seconds: 4
          name: web
          readinessProbe:
            failureThreshold: 3
            httpGet:
              path: /
              port: 8080
              scheme: HTTP
            periodSeconds: 1
            successThreshold: 1
            timeoutSeconds: 5
          resources: {}
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
      dnsPolicy: ClusterFirst
      restartPolicy: Always
      schedulerName: default-scheduler
      securityContext: {}
      terminationGracePeriodSeconds: 30
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: web-4ae370fba6
  labels:
    app.kubernetes.io/managed-by: Helm
    component.deis.io/stack-version: 4ae370fba6
  annotations:
    component.deis.io/base-name: web
    component.deis.io/name: web
    component.deis.io/stack-revision: "1"
    component.deis.io/version: "1"
    meta.helm.sh/release-name: web
    meta.helm.sh/release-namespace: stored-0-3-0-stopped
spec:
  maxReplicas: 9
  metrics:
    - resource:
        name: cpu
        target:
          averageUtilization: 80
          type: Utilization
      type: Resource
  minReplicas: 1
  scaleTargetRef:
    apiVersion: apps/v1
    kind: Deployment
    name: web-4ae370fba6
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: web-b9cca1fa65
  labels:
    app.kubernetes.io/managed-by: Helm
    component.deis.io/stack-version: b9cca1fa65
  annotations:
    component.deis.io/base-name: web
    component.deis.io/name: web
    component.deis.io/stack-revision: "2"
    component.deis.io/version: "2"
    meta.helm.sh/release-name: web
    meta.helm.sh/release-namespace: stored-0-3-0-stopped
spec:
  maxReplicas: 9
  metrics:
    - resource:
        name: cpu
        target:
          averageUtilization: 80
          type: Utilization
      type: Resource
  minReplicas: 1
  scaleTargetRef:
    apiVersion: apps/v1
    kind: Deployment
    name: web-b9cca1fa65
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: web-4ae370fba6
  labels:
    app.kubernetes.io/managed-by: Helm
    component.deis.io/stack-version: 4ae370fba6
  annotations:
    component.deis.io/base-name: web
    component.deis.io/name: web
    component.deis.io/stack-revision: "1"
    component.deis.io/version: "1"
    meta.helm.sh/release-name: web
    meta.helm.sh/release-namespace: stored-0-3-0-stopped
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app: web
      component.deis.io/stack-version: 4ae370fba6
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: web-b9cca1fa65
  labels:
    app.kubernetes.io/managed-by: Helm
    component.deis.io/stack-version: b9cca1fa65
  annotations:
    component.deis.io/base-name: web
    component.deis.io/name: web
    component.deis.io/stack-revision: "2"
    component.deis.io/version: "2"
    meta.helm.sh/release-name: web
    meta.helm.sh/release-namespace: stored-0-3-0-stopped
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app: web
      component.deis.io/stack-version: b9cca1fa65
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  name: web
  labels:
    app.kubernetes.io/managed-by: Helm
  annotations:
    component.deis.io/name: web
    component.deis.io/unsplit-backends: '{"spec.rules[0].backendRefs":[{"name":"web","port":80}]}'
    component.deis.io/version: "2"
    meta.helm.sh/release-name: web
    meta.helm.sh/release-namespace: stored-0-3-0-stopped
spec:
  hostnames:
    - route.stored-0-3-0-stopped.test
  parentRefs:
    - group: gateway.networking.k8s.io
      kind: Gateway
      name: gateway
      namespace: default
  rules:
    - backendRefs:
        - group: ""
          kind: Service
          name: web-4ae370fba6
          port: 80
          weight: 50
        - group: ""
          kind: Service
          name: web-b9cca1fa65
          port: 80
          weight: 50
      matches:
        - path:
            type: PathPrefix
            value: /
